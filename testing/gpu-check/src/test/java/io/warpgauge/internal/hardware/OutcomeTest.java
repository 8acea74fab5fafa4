package io.warpgauge.internal.hardware;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OutcomeTest {
    private static final Findings HELD = new Findings(List.of(), List.of("held"), List.of("seen"), "");

    @ParameterizedTest
    @EnumSource(Check.class)
    void whatNeedsRealExecutionNeverPassesOnTheSimulatorButCanFailThere(Check check) {
        assertThat(status(check, HELD, false)).isEqualTo("pass");
        assertThat(status(check, HELD, true))
                .isEqualTo(check.truth == Check.Truth.HARDWARE ? "needs hardware" : "pass");
        assertThat(status(check, HELD.withFailureFirst("wrong"), true)).isEqualTo("FAIL");
    }

    @Test
    void aCheckThatComparedNothingDoesNotPass() {
        assertThat(status(Check.IDLE, new Findings(List.of(), List.of(), List.of(), ""), false))
                .isEqualTo("FAIL");
        assertThat(status(Check.IDLE, new Findings(List.of(), List.of(), List.of("seen"), ""), false))
                .isEqualTo("observed");
        assertThat(status(Check.IDLE, new Findings(List.of(), List.of("held"), List.of(), "no nvcc"), false))
                .isEqualTo("skipped");
    }

    private static String status(Check check, Findings findings, boolean simulated) {
        return Outcome.of(check, findings, simulated, 1).status();
    }
}
