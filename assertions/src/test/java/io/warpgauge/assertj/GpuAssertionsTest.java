package io.warpgauge.assertj;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assertions.assertAll;

import io.warpgauge.Bandwidth;
import io.warpgauge.GpuProfile;
import io.warpgauge.assertj.Checks.Check;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.testing.Profiles;
import java.time.Duration;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

class GpuAssertionsTest {
    private final GpuProfile example = Profiles.example().build();

    @ParameterizedTest
    @MethodSource("io.warpgauge.assertj.Checks#all")
    void passesAtItsLimitAndFailsJustPastIt(Check check) {
        assertThatCode(() -> check.passing().accept(assertThat(example))).doesNotThrowAnyException();
        assertThatThrownBy(() -> check.failing().accept(assertThat(example)))
                .isInstanceOfSatisfying(
                        AssertionFailedError.class,
                        failure -> Assertions.assertThat(failure.isExpectedDefined() && failure.isActualDefined())
                                .isTrue())
                .hasMessageStartingWith("Expected " + check.message() + ".\n  device 0 (Made-up GPU)");
    }

    @Test
    void aTimingFailureShowsTheDeviceTheKernelAndFirstUseCosts() {
        GpuProfile cold = Profiles.example()
                .add(RowKind.FIRST_USE, row -> row.span(0, 2 * Profiles.MS).name("module loading"))
                .build();

        assertThatThrownBy(() -> assertThat(cold).as("solver").kernel("saxpy").hasMedianTimeBelow(Duration.ofMillis(1)))
                .hasMessage("""
                [solver] Expected the median time of kernel saxpy to be below 1 ms, but it was 2 ms.
                  device 0 (Made-up GPU): busy 6 ms of 10 ms, idle 40%
                  Kernel  Launches  Total   Min  Median   Max  Occupancy
                  saxpy          3   6 ms  1 ms    2 ms  3 ms        75%
                  Advice: Kernel saxpy has 1 block for 10 SMs (up to 5.4 ms). Give each launch more work or smaller blocks, or run several on different streams.
                  First use took 2 ms of the window (module loading). Warm up before measuring.""");
        assertThatThrownBy(() -> assertThat(cold).hasIdlePercentBelow(1)).hasMessageContaining("First use took 2 ms");
    }

    @Test
    void aLeakSaysThatPoolsAreInvisible() {
        assertThatThrownBy(() -> assertThat(example).hasNoLeaks())
                .hasMessageContainingAll(
                        "Not freed: 1 of 1 allocation.", "what a memory pool hands out is not visible");
    }

    @Test
    void idleCoversEachDeviceThatDidWork() {
        GpuProfile two =
                Profiles.example().on(1).kernel("other", 0, Profiles.MS).build();

        assertThat(two).device(0).hasIdlePercentBelow(50);
        assertThatThrownBy(() -> assertThat(two).hasIdlePercentBelow(50))
                .hasMessageContaining("it was 90% on device 1");
    }

    @Test
    void aRangeIsJudgedByItself() {
        GpuProfile profile = Profiles.window(100)
                .range("step", 1, 0, 10)
                .range("empty", 1, 60, 70)
                .call("cuLaunchKernel", 1, 1, 2)
                .causing()
                .kernel("in", 20, 30)
                .call("cuLaunchKernel", 1, 11, 12)
                .causing()
                .kernel("out", 30, 40)
                .build();

        assertThat(profile).range("step").hasLaunchCount(1).kernel("in").hasLaunchCount(1);
        assertThatThrownBy(() -> assertThat(profile).range("step").kernel("out"))
                .hasMessageContainingAll("No kernel is named \"out\"", "in range \"step\"");
        assertThatThrownBy(() -> assertThat(profile).range("empty").hasLaunchCountAtMost(5))
                .hasMessageContaining("no device work was recorded");
    }

    @Test
    void softAssertionsCollectAcrossKernelsAndPastAFailedLookup() {
        assertThatThrownBy(() -> GpuSoftAssertions.assertGpuSoftly(softly -> {
                    softly.assertThat(example)
                            .hasLaunchCount(1)
                            .kernel("saxpy")
                            .hasLaunchCount(2)
                            .hasLaunchCount(3);
                    softly.assertThat(example).range("absent").kernel("saxpy").hasLaunchCount(9);
                    softly.assertThat(41).isEqualTo(42);
                }))
                .hasMessageContainingAll(
                        "(4 failures)",
                        "the launch count to be 1",
                        "kernel saxpy to be 2",
                        "No range is named \"absent\"",
                        "42");
    }

    @Test
    void aSkipDoesNotHideSoftFailures() {
        GpuProfile lean =
                Profiles.example().lacking(Capability.ALLOCATIONS, "lean").build();

        assertThatThrownBy(() -> GpuSoftAssertions.assertGpuSoftly(
                        softly -> softly.assertThat(lean).hasLaunchCount(1).hasNoLeaks()))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("the launch count to be 1");
    }

    @Test
    void assertAllCollects() {
        assertThatThrownBy(() -> assertAll(
                        () -> assertThat(example).hasNoCopies(),
                        () -> assertThat(example).hasNoLeaks()))
                .hasMessageContaining("(2 failures)");
    }

    @Test
    void aLimitThatMakesNoSenseIsAnErrorEvenWithoutAGpu() {
        GpuProfile none =
                Profiles.window(0).lacking(Capability.DEVICE_WORK, "no GPU").build();

        assertThatThrownBy(() -> assertThat(none).hasIdlePercentBelow(Double.NaN))
                .hasMessage("The limit on idle time must be from 0 to 100, but was NaN");
        assertThatThrownBy(() -> assertThat(none).hasLaunchCountAtLeast(-1))
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> assertThat(none).hasKernelTimeBelow(Duration.ofNanos(-1)))
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> assertThat(none).kernelsMatching("(")).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> assertThat(example).kernel("saxpy").hasBandwidthAtLeast(Bandwidth.percentOfPeak(1)))
                .hasMessageStartingWith("Call movingBytesPerLaunch");
    }

    @Test
    void aFailureHasExpectedAndActualAndItsStackStartsAtTheUsersLine() {
        AssertionFailedError failure = catchThrowableOfType(
                AssertionFailedError.class,
                () -> assertThat(example).as("solver").kernel("saxpy").hasMedianTimeBelow(Duration.ofMillis(1)));

        Assertions.assertThat(failure.getExpected().getValue()).isEqualTo("below 1 ms");
        Assertions.assertThat(failure.getActual().getValue()).isEqualTo("2 ms");
        Assertions.assertThat(failure.getStackTrace()[0].getFileName()).isEqualTo("GpuAssertionsTest.java");
    }

    @Test
    void softAssertionsCollectInheritedMethodsOnEveryLinkOfAChain() {
        GpuSoftAssertions softly = new GpuSoftAssertions();

        softly.assertThat(example)
                .satisfies(profile -> assertThat(profile).hasNoCopies())
                .isSameAs("other")
                .hasNoLeaks()
                .kernel("saxpy")
                .matches(kernel -> false)
                .counters()
                .isInstanceOf(String.class);
        softly.assertThat(example).device(0).sensors().isNull();
        softly.assertThat(example).asString().isEmpty();
        softly.assertThat((GpuProfile) null).hasLaunchCount(1).kernel("any").hasLaunchCount(1);

        Assertions.assertThat(softly.assertionErrorsCollected()).hasSize(8);
    }

    @Test
    void aSoftFailureIsReportedAtTheUsersLineAndIsNoSuccess() {
        GpuSoftAssertions softly = new GpuSoftAssertions();

        softly.assertThat(example).hasNoLeaks();
        boolean afterAFailure = softly.wasSuccess();
        softly.assertThat(example).hasLaunchCount(3);
        boolean afterAPass = softly.wasSuccess();
        softly.assertThat(example).kernel("absent");

        Assertions.assertThat(List.of(afterAFailure, afterAPass, softly.wasSuccess()))
                .containsExactly(false, true, false);
        Assertions.assertThat(softly.assertionErrorsCollected()).hasSize(2).allSatisfy(failure -> {
            Assertions.assertThat(failure).isInstanceOf(AssertionFailedError.class);
            Assertions.assertThat(failure.getStackTrace()[0].getFileName()).isEqualTo("GpuAssertionsTest.java");
        });
    }

    @Test
    void aSoftCheckThatCannotBeMadeSkipsIfNothingHasFailed() {
        GpuProfile lean =
                Profiles.example().lacking(Capability.ALLOCATIONS, "lean").build();

        assertThatThrownBy(() -> new GpuSoftAssertions()
                        .assertThat(lean)
                        .hasLaunchCount(3)
                        .hasNoLeaks())
                .isInstanceOf(TestAbortedException.class);
    }
}
