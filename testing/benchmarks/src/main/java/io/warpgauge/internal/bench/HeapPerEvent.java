package io.warpgauge.internal.bench;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.simulator.Simulator;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The heap that a profile keeps after its kernels' statistics have been read. */
public final class HeapPerEvent {
    private static final int KERNELS = 50;

    private HeapPerEvent() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Targets targets = new Targets();
        for (String detail : List.of("lean", "full")) {
            double bytes = Double.parseDouble(Fork.run(
                            Fork.JAVA,
                            "-cp",
                            Fork.CLASS_PATH,
                            "-XX:+UseSerialGC",
                            "-Dwarpgauge.detail=" + detail,
                            Worst.class.getName())
                    .output()
                    .strip());
            targets.report(
                    bytes <= 100,
                    String.format(
                            Locale.ROOT,
                            "%.1f bytes a kernel in %s detail, with all that its launch left. The target is at most 100.",
                            bytes,
                            detail));
        }
        targets.exit();
    }

    /** Spare capacity depends on the count, so this prints the highest figure of several. */
    public static final class Worst {
        private Worst() {}

        public static void main(String[] arguments) {
            bytesPerKernel(1000);
            System.out.println(IntStream.of(250_000, 300_000, 350_000, 400_000, 1_000_000)
                    .mapToDouble(HeapPerEvent::bytesPerKernel)
                    .max()
                    .orElseThrow());
        }
    }

    private static double bytesPerKernel(int launches) {
        long before = usedBytes();
        GpuSession gpu = GpuSession.open();
        IntStream.range(0, KERNELS).forEach(kernel -> Simulator.launch("kernel" + kernel, 10, launches / KERNELS));
        gpu.close();
        GpuProfile profile = gpu.profile();
        Targets.require(profile.kernels().size() == KERNELS, "the kernels are " + profile.kernels());
        long kept = usedBytes() - before;
        Targets.require(gpu.profile().launchCount().get() == launches, "launches were lost: " + profile.warnings());
        return (double) kept / launches;
    }

    private static long usedBytes() {
        // The serial collector compacts fully only every fourth time.
        IntStream.range(0, 4).forEach(unused -> System.gc());
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }
}
