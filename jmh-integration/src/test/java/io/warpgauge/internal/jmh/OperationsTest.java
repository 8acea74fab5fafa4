package io.warpgauge.internal.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class OperationsTest {
    @Test
    void theBatchThatJmhDroppedIsPutBack() {
        assertThat(210_063 / new Operations(21, 1, 10_000).given(210_063)).isEqualTo(10_000);
        assertThat(2 * 209_999 / new Operations(20, 1, 10_000).given(2 * 209_999))
                .isCloseTo(20_000, within(1e-6));
    }

    @Test
    void workThatIsNotTheSameInEachCallNeedsManyBatches() {
        assertThat(new Operations(20, 1, 10_000).given(20_500)).isZero();
        assertThat(new Operations(200, 1, 10_000).given(200_500)).isEqualTo(200.5);
        assertThat(new Operations(3, 1, 10_000).given(39_000)).isZero();
    }
}
