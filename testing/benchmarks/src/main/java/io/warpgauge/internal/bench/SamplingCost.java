package io.warpgauge.internal.bench;

import io.warpgauge.telemetry.GpuTracker;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The CPU time of tracking at 1 Hz, with the default store and one listener, as a share of elapsed time. It counts every
 * thread of the process, the compiler's too, less what the same process uses while the tracker is stopped.
 */
public final class SamplingCost {
    private static final double TARGET_PERCENT = 0.1;
    private static final int ROUNDS = 3;
    private static final long ROUND_MILLIS = 20_000;

    private SamplingCost() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        AtomicLong samples = new AtomicLong();
        double tracking = 0;
        double stopped = 0;
        try (GpuTracker tracker = GpuTracker.open()) {
            tracker.addListener(sample -> samples.incrementAndGet());
            // The first samples load classes, which happens once in a process.
            tracker.start();
            percentOfACore(5000);
            samples.set(0);
            for (int round = 0; round < ROUNDS; round++) {
                tracker.stop();
                stopped += percentOfACore(ROUND_MILLIS) / ROUNDS;
                tracker.start();
                tracking += percentOfACore(ROUND_MILLIS) / ROUNDS;
            }
            System.out.println(
                    samples + " samples of " + tracker.devices() + ", the last being " + tracker.sampleNow(0));
        }
        Targets.require(samples.get() >= ROUNDS * (ROUND_MILLIS / 1000 - 1), "samples were missed");
        Targets targets = new Targets();
        targets.report(
                tracking - stopped < TARGET_PERCENT,
                String.format(
                        Locale.ROOT,
                        "%.3f%% of one core (%.3f%% tracking, %.3f%% stopped). The target is under %.1f%%.",
                        tracking - stopped,
                        tracking,
                        stopped,
                        TARGET_PERCENT));
        targets.exit();
    }

    private static double percentOfACore(long millis) throws IOException, InterruptedException {
        long cpuBefore = cpuNanos();
        long start = System.nanoTime();
        Thread.sleep(millis);
        return 100.0 * (cpuNanos() - cpuBefore) / (System.nanoTime() - start);
    }

    /** The JDK's figure for a process comes in steps of 10 ms, which is too coarse. This thread only measures, and is left out. */
    private static long cpuNanos() throws IOException {
        Path self = Files.readSymbolicLink(Path.of("/proc/thread-self")).getFileName();
        long total = 0;
        try (DirectoryStream<Path> threads = Files.newDirectoryStream(Path.of("/proc/self/task"))) {
            for (Path thread : threads) {
                total += thread.endsWith(self)
                        ? 0
                        : Long.parseLong(
                                Files.readString(thread.resolve("schedstat")).split(" ", -1)[0]);
            }
        }
        return total;
    }
}
