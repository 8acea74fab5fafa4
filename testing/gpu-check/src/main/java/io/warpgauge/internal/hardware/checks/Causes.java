package io.warpgauge.internal.hardware.checks;

import static io.warpgauge.samples.Cuda.check;
import static org.bytedeco.cuda.global.cudart.cuCtxSynchronize;
import static org.bytedeco.cuda.global.cudart.cuEventRecord;
import static org.bytedeco.cuda.global.cudart.cuStreamWaitEvent;
import static org.bytedeco.cuda.global.cudart.cudaDeviceSynchronize;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.analysis.GpuAnalysis;
import io.warpgauge.analysis.IdleCause;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.event.SynchronizationEvent;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.replay.WorkEvent;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.Kernel;
import java.io.IOException;
import java.util.List;
import org.bytedeco.cuda.cudart.CUevent_st;
import org.bytedeco.cuda.cudart.CUstream_st;

/** What the analyses rest on, which only a real driver can confirm: its callbacks' ids, streams and stacks. */
public final class Causes {
    private static final int ROUNDS = 20;

    private Causes() {}

    public static void compare(Trial trial) throws IOException {
        System.setProperty(Setting.CALL_SITES.key(), "true");
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda()) {
            Kernel brief = DriverCalls.spin(cuda, 10_000);
            brief.launch();
            GpuProfile paused = trial.keep("a GC pause", gpu.measure(() -> {
                brief.launch();
                System.gc();
                brief.launch();
            }));
            trial.expectBetween(
                    "points of idle time in the GC pause",
                    GpuAnalysis.of(paused).idleCauses(0).get().percent(IdleCause.JVM_PAUSE),
                    50,
                    100);

            GpuProfile loop = trial.keep("a sync in a loop", gpu.measure(() -> {
                for (int round = 0; round < ROUNDS; round++) {
                    brief.launch();
                    check(round % 2 == 0 ? cuCtxSynchronize() : cudaDeviceSynchronize());
                }
            }));
            trial.expectEqual(
                    "driver and runtime synchronisations with this class as their call site",
                    loop.events(SynchronizationEvent.class).stream()
                            .filter(wait -> loop.callSite(wait).orElse("").contains("(Causes.java:"))
                            .count(),
                    ROUNDS);
            streamWait(trial, gpu, DriverCalls.spin(cuda, 50_000_000), brief);
        }
    }

    private static void streamWait(Trial trial, GpuSession gpu, Kernel first, Kernel second) throws IOException {
        CUstream_st producer = DriverCalls.stream();
        CUstream_st consumer = DriverCalls.stream();
        CUevent_st produced = DriverCalls.event();
        GpuProfile profile = trial.keep("a stream wait", gpu.measure(() -> {
            first.launchOn(producer);
            check(cuEventRecord(produced, producer));
            check(cuStreamWaitEvent(consumer, produced, 0));
            second.launchOn(consumer);
        }));
        Table waits = profile.data().table(RowKind.EVENT_WAIT);
        trial.expectEqual(
                "the streams of awaited events",
                waits.rows().mapToObj(row -> waits.get(row, Column.STREAM)).toList(),
                List.of(profile.events(KernelEvent.class).get(0).streamId()));
        trial.expectEqual(
                "kernels on the critical path",
                GpuAnalysis.of(profile).criticalPath().get().steps().stream()
                        .filter(step -> step.event() instanceof WorkEvent)
                        .count(),
                2);
    }
}
