package io.warpgauge.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class DeviceClockTest {
    private final DeviceClock clock = new DeviceClock();

    @Test
    void aCommandIsAlwaysQueuedDuringItsCallHoweverTheClocksDrift() {
        Random random = new Random(1);
        for (long host = 1_000_000; host < 10_000_000_000L; host += 10_000_000) {
            // The device's clock is years ahead, and gains 100 parts in a million.
            long queued = 1_700_000_000_000_000_000L + host + host / 10_000 + random.nextInt(5000);

            long offset = clock.offsetFor(host, host + 5000, queued, queued + 100, queued + 200);

            assertThat(queued + offset).isBetween(host, host + 5000);
        }
    }

    @Test
    void commandsThatFollowedEachOtherDoNotOverlapAfterACorrection() {
        long first = clock.offsetFor(1000, 1100, 5000, 5000, 9000);
        long second = clock.offsetFor(1100, 1200, 5900, 9000, 9500);

        assertThat(9000 + second).isEqualTo(9000 + first);
    }
}
