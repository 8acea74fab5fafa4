package io.warpgauge.forked;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.bytedeco.cuda.global.cudart.cuStreamQuery;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.MemoryGauge;
import io.warpgauge.RepeatedProfile;
import io.warpgauge.Repeats;
import io.warpgauge.event.DeviceEvent;
import io.warpgauge.harness.BusyThread;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.junit.GpuBudget;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.simulator.Simulator;
import io.warpgauge.telemetry.GpuTracker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Programs for {@link StrainTest}, each run in a JVM of its own. */
public final class UnderStrain {
    private UnderStrain() {}

    /** Makes so many edges beside three busy threads, and fails unless every launch is recorded exactly once. */
    public static final class Edges {
        public static void main(String[] edges) {
            LongAdder recorded = new LongAdder();
            Settings settings = Settings.current();
            Gpu gpu = Gpu.attach(settings, Detail.FULL);
            Collector collector = gpu.collector().get();
            Duration limit = Duration.ofMinutes(1);
            AtomicLong own = new AtomicLong();
            RowSink sink = row -> {
                recorded.add(row.kind() == RowKind.KERNEL ? 1 : 0);
                own.addAndGet(row.name().equals("own") ? 1 : 0);
            };
            collector.edge(Collector.Depth.FULL, sink, limit);
            // The first is never without unfinished work.
            List<BusyThread> threads = List.of(
                    new BusyThread(() -> Simulator.launch("queued", 1000, 1)),
                    new BusyThread(() -> {
                        Simulator.launch("awaited", 5000, 1);
                        Simulator.synchronize();
                    }),
                    new BusyThread(() -> cuStreamQuery(null)));
            int count = Integer.parseInt(edges[0]);
            for (int edge = 1; edge <= count; edge++) {
                Simulator.launch("own", 1000, 1);
                assertThat(collector.edge(Collector.Depth.FULL, sink, limit).losses())
                        .isEmpty();
                assertThat(own).as("each edge brings the work before it").hasValue(edge);
                if (edge % 500 == 0) {
                    System.out.println("at edge " + edge);
                }
            }
            threads.forEach(BusyThread::close);

            assertThat(collector
                            .edge(Collector.Depth.FULL, RowSink.DISCARD, limit)
                            .losses())
                    .isEmpty();
            assertThat(recorded)
                    .hasValue(count + threads.get(0).calls() + threads.get(1).calls());
            System.out.println(count + " edges lost none of " + recorded + " launches");
        }
    }

    @GpuProfiled
    @TestMethodOrder(MethodOrderer.MethodName.class)
    static class Floods {
        @Test
        @GpuBudget(maxLaunches = 5_000_000)
        void first() {
            Simulator.launch("k", 10, 3_000_000);
        }

        @Test
        void measured(GpuSession gpu) {
            assertThat(gpu.measure(() -> Simulator.launch("k", 10, 400_000))).hasLaunchCountAtMost(500_000);
        }

        /** This much fits, and must then also survive its report. */
        @Test
        @GpuBudget(maxLaunches = 120_000)
        void nearlyFull() {
            Simulator.launch("k", 10, 120_000);
        }

        @Test
        @GpuBudget(maxLaunches = 3)
        void thenAllIsWell() {
            Simulator.launch("k", 1000, 3);
        }
    }

    /** Fills the heap while records arrive and every background job is due, and then needs each of them again. */
    public static final class FullHeap {
        private static final List<long[]> BALLAST = new ArrayList<>(1 << 16);

        public static void main(String[] arguments) throws Exception {
            AtomicLong gaugeReadings = new AtomicLong();
            AtomicLong samples = new AtomicLong();
            try (MemoryGauge gauge = MemoryGauge.register("pool", gaugeReadings::incrementAndGet);
                    GpuTracker tracker = GpuTracker.open();
                    GpuSession gpu = GpuSession.open()) {
                tracker.addListener(sample -> samples.incrementAndGet());
                tracker.setInterval(Duration.ofMillis(100));
                tracker.start();
                GpuProfile starved = gpu.measure(FullHeap::launchWithNoHeap);
                System.out.println("starved " + starved.isComplete() + " " + starved.warnings());

                long readingsBefore = gaugeReadings.get();
                long samplesBefore = samples.get();
                while (gaugeReadings.get() < readingsBefore + 3 || samples.get() < samplesBefore + 3) {
                    Thread.sleep(10);
                }
                gauge.read();
                System.out.println("went on");
            }
            // More than the cap on buffers holds, with no edge among them, so that only a living drainer gets them all.
            LongAdder kernels = new LongAdder();
            Collector collector =
                    Gpu.attach(Settings.current(), Detail.FULL).collector().get();
            collector.edge(
                    Collector.Depth.FULL,
                    row -> kernels.add(row.kind() == RowKind.KERNEL ? 1 : 0),
                    Duration.ofMinutes(1));
            for (int launched = 0; launched < 40_000; launched += 1000) {
                Simulator.launch("k", 10, 1000);
                while (launched - kernels.sum() > 10_000) {
                    Thread.sleep(10);
                }
            }
            List<Loss> losses = collector
                    .edge(Collector.Depth.FULL, RowSink.DISCARD, Duration.ofMinutes(1))
                    .losses();
            System.out.println("later " + kernels + " " + losses);
        }

        private static void launchWithNoHeap() throws InterruptedException {
            String name = "k";
            Simulator.launch(name, 10, 1);
            Thread.sleep(1);
            for (int size = 1 << 16; size > 0; size /= 4) {
                try {
                    while (true) {
                        BALLAST.add(new long[size]);
                    }
                } catch (OutOfMemoryError full) {
                    // The next size takes what is left.
                }
            }
            Simulator.launch(name, 10, 10_000);
            Thread.sleep(500);
            BALLAST.clear();
        }
    }

    /** Prints what a process with these settings and knobs records. */
    public static final class Describes {
        public static void main(String[] arguments) throws Exception {
            try (GpuSession gpu = GpuSession.open()) {
                GpuProfile profile = gpu.measure(() -> {
                    Simulator.launch("k", 1000, 20);
                    Simulator.synchronize();
                });
                System.out.println("warnings " + profile.warnings());
                System.out.println("synchronisations " + profile.synchronizationCount());
                System.out.println("peak " + profile.devices().get(0).peakBandwidth());
                RepeatedProfile repeated =
                        gpu.repeat(Repeats.defaults().flushingL2(), () -> Simulator.launch("k", 1000, 2));
                System.out.println("a repeat has "
                        + repeated.typical().events(DeviceEvent.class).size() + " of "
                        + repeated.profile().events(DeviceEvent.class).size());
            }
            new ProcessBuilder("sh", "-c", "echo child has ${NVTX_INJECTION64_PATH:-no NVTX}")
                    .inheritIO()
                    .start()
                    .waitFor();
        }
    }
}
