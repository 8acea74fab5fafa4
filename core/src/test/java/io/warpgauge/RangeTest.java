package io.warpgauge;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Row;
import io.warpgauge.testing.Profiles;
import org.junit.jupiter.api.Test;

class RangeTest {
    private static final long ANY_THREAD = Row.ABSENT;

    @Test
    void aRangeOwnsWhatWasLaunchedInItHoweverLateThatRuns() {
        GpuProfile range = Profiles.window(1000)
                .range("step", ANY_THREAD, 100, 120)
                .call("cuLaunchKernel", 1, 0, 10)
                .causing()
                .kernel("before", 20, 200)
                .call("cuLaunchKernel", 2, 105, 110)
                .causing()
                .kernel("inside", 220, 300)
                .call("cuLaunchKernel", 1, 130, 140)
                .causing()
                .kernel("after", 300, 400)
                .build()
                .range("step");

        assertThat(range.kernels()).extracting(KernelStats::name).containsExactly("inside");
        assertThat(range.window().get())
                .as("100 to 300, less the wait for earlier work")
                .hasNanos(100);
        assertThat(range.idlePercent().get()).isEqualTo(20);
        assertThat(range.isComplete()).isTrue();
    }

    @Test
    void anNvtxRangeOwnsOnlyItsThreadsLaunchesAndAllItsOpeningsAddUp() {
        GpuProfile range = Profiles.window(1000)
                .range("step", 1, 0, 100)
                .range("step", 1, 500, 600)
                .call("cuLaunchKernel", 1, 10, 20)
                .causing()
                .kernel("mine", 30, 80)
                .call("cuLaunchKernel", 2, 10, 20)
                .causing()
                .kernel("theirs", 200, 300)
                .call("cuLaunchKernel", 1, 510, 520)
                .causing()
                .kernel("mine", 530, 580)
                .build()
                .range("step");

        assertThat(range.launchCount().get()).isEqualTo(2);
        assertThat(range.window().get()).hasNanos(200);
    }

    @Test
    void workWithNoLaunchMakesEachRangeThatCouldOwnItIncomplete() {
        GpuProfile range = Profiles.window(100)
                .range("step", ANY_THREAD, 5, 50)
                .kernel("too early to be its own", 0, 8)
                .kernel("orphan", 10, 20)
                .build()
                .range("step");

        assertThat(range.warnings())
                .containsExactly("1 record was lost: device work has no recorded API call, so its range is unknown");
    }

    @Test
    void aRangeNeedsApiCalls() {
        GpuProfile lean = Profiles.window(100)
                .range("step", ANY_THREAD, 0, 50)
                .kernel("k", 10, 20)
                .lacking(Capability.API_CALLS, "detail is lean")
                .build();

        assertThat(lean.range("step").launchCount().reason())
                .isEqualTo("a range needs API calls to know its work, and detail is lean");
    }
}
