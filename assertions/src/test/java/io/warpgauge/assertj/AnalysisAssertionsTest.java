package io.warpgauge.assertj;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static io.warpgauge.testing.Profiles.MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.warpgauge.GpuProfile;
import io.warpgauge.analysis.Advice;
import io.warpgauge.analysis.IdleCause;
import io.warpgauge.analysis.LateSenders;
import io.warpgauge.event.PauseEvent;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.replay.Message;
import io.warpgauge.replay.Trace;
import io.warpgauge.replay.TraceBuilder;
import io.warpgauge.testing.Profiles;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.opentest4j.TestAbortedException;

class AnalysisAssertionsTest {
    /** Ten rounds of a 6 ms kernel with a small grid, a sync, and a 3 ms GC pause. */
    private static Profiles loop() {
        Profiles profile = Profiles.window(100 * MS);
        for (long start : LongStream.range(0, 10).map(round -> round * 10 * MS).toArray()) {
            profile.call("cuLaunchKernel", 1, start, start)
                    .causing()
                    .kernel("k", start, start + 6 * MS)
                    .call("cuCtxSynchronize", 1, start + 1, start + 6 * MS)
                    .causing()
                    .add(
                            RowKind.CALL_SITE,
                            row -> row.name(
                                    start < 80 * MS
                                            ? "com.example.Solver.step(Solver.java:88)"
                                            : "Other.run(Other.java:1)"))
                    .add(
                            RowKind.PAUSE,
                            row -> row.span(start + 6 * MS, start + 9 * MS).set(Column.PAUSE, PauseEvent.Kind.GC));
        }
        return profile;
    }

    private final GpuProfile profile = loop().build();

    @Test
    void failuresNameTheCauseTheLineAndOnlyTheAdviceThatBearsOnThem() {
        assertThatThrownBy(() -> assertThat(profile).hasIdlePercentBelow(10))
                .hasMessageContainingAll(
                        "Idle 40% of the time: 30% in 10 GC pauses, 9% in blocking copies and syncs, 1% in host code after the last work.",
                        "Advice: 10 synchronisations")
                .hasMessageNotContaining("SMs");
        assertThatThrownBy(() -> assertThat(profile).hasNoSynchronizations())
                .hasMessageContaining(
                        "\n  10 synchronisations, 8 at Solver.step(Solver.java:88), 2 at Other.run(Other.java:1)\n");
        assertThatThrownBy(() -> assertThat(profile).kernel("k").hasMedianTimeBelow(Duration.ofMillis(1)))
                .hasMessageContaining("Advice: Kernel k has 1 block for 10 SMs")
                .hasMessageNotContaining("synchronisations");
    }

    @Test
    void eachPassesAtItsLimitAndFailsJustPastIt() {
        assertThat(profile)
                .hasIdlePercentBelow(IdleCause.JVM_PAUSE, 30.01)
                .hasDeviceShareOfCriticalPathAtLeast(60)
                .hasNoAdvice(Advice.Kind.LAUNCH_BOUND, Advice.Kind.TINY_COPIES);

        assertThatThrownBy(() -> assertThat(profile).hasIdlePercentBelow(IdleCause.JVM_PAUSE, 30))
                .hasMessageStartingWith(
                        "Expected idle time from the cause \"jvm pause\" to be below 30%, but it was 30% on device 0.");
        assertThatThrownBy(() -> assertThat(profile).hasDeviceShareOfCriticalPathAtLeast(60.01))
                .hasMessageContainingAll("but it was 60%", "Critical path 100 ms: 60% device work, 40% host code");
        assertThatThrownBy(() -> assertThat(profile).hasNoAdvice(Advice.Kind.BUSY_BUT_SLOW, Advice.Kind.SYNC_IN_LOOP))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("synchronise once");
    }

    @Test
    void nonePassesForWantOfData() {
        List<Consumer<GpuProfileAssert>> checks = List.of(
                p -> p.hasIdlePercentBelow(IdleCause.LATE_HOST, 50),
                p -> p.hasIdlePercentBelow(IdleCause.JVM_PAUSE, 50),
                p -> p.hasDeviceShareOfCriticalPathAtLeast(1),
                p -> p.hasNoAdvice(Advice.Kind.LAUNCH_BOUND));
        for (Consumer<GpuProfileAssert> check : checks) {
            Function<Profiles, Throwable> outcome =
                    each -> catchThrowable(() -> check.accept(assertThat(each.build())));
            assertThat(outcome.apply(loop())).isNull();
            assertThat(outcome.apply(
                            loop().lacking(Capability.API_CALLS, "lean").lacking(Capability.JVM_PAUSES, "off")))
                    .isInstanceOf(TestAbortedException.class);
            assertThat(outcome.apply(Profiles.window(0).lacking(Capability.DEVICE_WORK, "no GPU")))
                    .isInstanceOf(TestAbortedException.class);
            assertThat(outcome.apply(Profiles.window(100))).hasMessageContaining("no device work was recorded");
            assertThat(outcome.apply(loop().losing(1, "dropped"))).hasMessageContaining("1 record was lost");
        }
        assertThatThrownBy(() -> assertThat(Profiles.window(100)
                                .kernel("unlaunched", 90, 100)
                                .build())
                        .hasIdlePercentBelow(IdleCause.LATE_HOST, 50))
                .hasMessageContaining("90% is of unknown cause");
    }

    @Test
    void countsDoNotPassWhereGraphsHideTheirNodes() {
        GpuProfile graphs = Profiles.example()
                .add(RowKind.GRAPH, row -> row.span(7 * MS, 9 * MS))
                .build();

        assertThat(graphs).hasIdlePercentBelow(21).hasLaunchCountAtLeast(3);
        assertThatThrownBy(() -> assertThat(graphs).hasLaunchCountAtMost(3))
                .isInstanceOf(TestAbortedException.class)
                .hasMessageContaining("--cuda-graph-trace=node");
    }

    @Test
    void waitsAcrossProcesses() {
        TraceBuilder builder = Trace.builder();
        builder.thread(0, 0).send(MS, Message.of(1, 0, "", 1)).send(5 * MS, Message.of(1, 0, "", 1));
        builder.thread(1, 0).receive(0, MS, Message.of(0, 0, "", 1)).receive(3 * MS, 6 * MS, Message.of(0, 0, "", 1));
        LateSenders late = LateSenders.of(builder.build());

        assertThat(late).hasTotalWaitAtMost(Duration.ofMillis(3)).hasLongestWaitAtMost(Duration.ofMillis(2));
        assertThatThrownBy(() -> assertThat(late).hasTotalWaitAtMost(Duration.ofNanos(3 * MS - 1)))
                .hasMessageContaining("rank 0 came last, and rank 1 waited 2 ms");
        assertThatThrownBy(() -> assertThat(late).hasLongestWaitAtMost(Duration.ofNanos(2 * MS - 1)))
                .isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> assertThat(LateSenders.of(Trace.of(profile))).hasTotalWaitAtMost(Duration.ofDays(1)))
                .hasMessageContaining("no message or collective was matched");
    }
}
