package io.warpgauge.analysis;

import static io.warpgauge.testing.Profiles.MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.event.PauseEvent;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.testing.Profiles;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class IdleCausesTest {
    private static String causes(Profiles profile) {
        return GpuAnalysis.of(profile.build()).idleCauses(0).toString();
    }

    /** Works for 59 ms and then, 41 ms later, for an instant. */
    private static Profiles gap(long launchAt) {
        return Profiles.window(100 * MS)
                .call("cuLaunchKernel", 1, 0, 0)
                .causing()
                .kernel("a", 0, 59 * MS)
                .call("cuLaunchKernel", 1, launchAt, launchAt + 1000)
                .causing()
                .kernel("b", 100 * MS, 100 * MS);
    }

    private static Profiles pause(Profiles profile, PauseEvent.Kind kind, long fromMillis, long toMillis) {
        return profile.add(
                RowKind.PAUSE, row -> row.span(fromMillis * MS, toMillis * MS).set(Column.PAUSE, kind));
    }

    @Test
    void thePartsAddUpToTheIdleTime() {
        Set<IdleCause> seen = EnumSet.noneOf(IdleCause.class);
        for (int seed = 0; seed < 500; seed++) {
            GpuProfile profile = new RandomProgram(seed, 40).profile;
            IdleCauses causes = GpuAnalysis.of(profile).idleCauses(0).get();

            assertThat(Arrays.stream(IdleCause.values()).map(causes::time)).noneMatch(Duration::isNegative);
            assertThat(Arrays.stream(IdleCause.values()).map(causes::time).reduce(Duration.ZERO, Duration::plus))
                    .as("seed %d", seed)
                    .isEqualTo(profile.window().get().minus(profile.busyTime(0).get()));
            Arrays.stream(IdleCause.values())
                    .filter(cause -> !causes.time(cause).isZero())
                    .forEach(seen::add);
        }
        assertThat(seen)
                .as("nothing is unknown in a program whose every wait is recorded")
                .containsExactlyElementsOf(EnumSet.complementOf(EnumSet.of(IdleCause.UNKNOWN)));
    }

    @Test
    void pausesCountOnlyWhileTheDeviceWaitsForALaunch() {
        Profiles late = gap(100 * MS - 5000);
        List.of(new int[] {10, 20}, new int[] {55, 68}, new int[] {70, 80}, new int[] {85, 95})
                .forEach(span -> pause(late, PauseEvent.Kind.GC, span[0], span[1]));

        assertThat(causes(pause(late, PauseEvent.Kind.SAFEPOINT, 70, 80)))
                .isEqualTo("Idle 41% of the time: 29% in 3 GC pauses, 12% while host code ran between launches");
        assertThat(causes(pause(late, PauseEvent.Kind.SAFEPOINT, 96, 99)))
                .startsWith("Idle 41% of the time: 32% in 3 GC pauses and 1 safepoint,");
        assertThat(causes(pause(gap(MS), PauseEvent.Kind.GC, 60, 90)))
                .isEqualTo("Idle 41% of the time: 41% of unknown cause");
    }

    @Test
    void aSyncIsBlamedForTheHostsDelayUpToTheTimeThatItBlocked() {
        assertThat(causes(gap(100 * MS - 5000).call("cuCtxSynchronize", 1, 49 * MS, 60 * MS)))
                .isEqualTo(
                        "Idle 41% of the time: 30% while host code ran between launches, 11% in blocking copies and syncs");
        assertThat(causes(gap(100 * MS - 5000).call("cuCtxSynchronize", 2, 49 * MS, 60 * MS)))
                .as("another thread's")
                .isEqualTo("Idle 41% of the time: 41% while host code ran between launches");
    }

    @Test
    void aSyncIsBlamedForTheDelayOfTheThreadThatTakesOverFromIt() {
        assertThat(causes(Profiles.window(100 * MS)
                        .call("cuLaunchKernel", 1, 0, 0)
                        .causing()
                        .kernel("a", 0, 59 * MS)
                        .call("cuCtxSynchronize", 1, 1000, 59 * MS)
                        .call("cuLaunchKernel", 2, 60 * MS, 60 * MS)
                        .causing()
                        .kernel("b", 60 * MS, 100 * MS)))
                .isEqualTo("Idle 1% of the time: 1% in blocking copies and syncs");
    }

    @Test
    void aSyncIsNotBlamedForWorkThatWasLaunchedBeforeTheRecording() {
        assertThat(causes(Profiles.window(100 * MS)
                        .kernel("a", 0, 10 * MS)
                        .kernel("b", 90 * MS, 100 * MS)
                        .call("cuCtxSynchronize", 1, MS, 100 * MS)))
                .isEqualTo("Idle 80% of the time: 80% of unknown cause");
    }

    @Test
    void timeInsideOneLongLaunchCallIsThatCalls() {
        assertThat(causes(Profiles.window(100 * MS)
                        .call("cuLaunchKernel", 1, 0, 90 * MS)
                        .causing()
                        .kernel("k", 90 * MS, 100 * MS)))
                .isEqualTo("Idle 90% of the time: 90% in launch latency (mostly inside 1 slow launch call)");
    }

    @Test
    void loadingLatencyAndWhatIsNotRecorded() {
        assertThat(causes(gap(60 * MS).add(RowKind.FIRST_USE, row -> row.span(60 * MS, 100 * MS))))
                .isEqualTo(
                        "Idle 41% of the time: 40% in module loading or JIT, 1% while host code ran between launches");
        assertThat(causes(Profiles.window(20_000)
                        .call("cuLaunchKernel", 1, 0, 4000)
                        .causing()
                        .kernel("k", 10_000, 20_000)))
                .isEqualTo("Idle 50% of the time: 50% in launch latency");
        assertThat(causes(Profiles.example()
                        .lacking(Capability.API_CALLS, "lean")
                        .on(1)
                        .kernel("k", 0, 1)))
                .contains("of unknown cause")
                .doesNotContain("between launches");
    }
}
