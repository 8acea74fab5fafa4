package io.warpgauge.internal.figures;

import io.warpgauge.GpuArchitecture;
import io.warpgauge.LaunchShape;
import io.warpgauge.Measured;
import io.warpgauge.Occupancy;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What one kernel uses on one architecture. The names and order of the components are part of the baselines' format.
 *
 * @param architecture such as "sm_90". It is empty for a kernel that was recorded on a GPU.
 * @param stackBytes each thread's local memory, or {@link #UNKNOWN}
 * @param spillBytes what it stores to free registers, or {@link #UNKNOWN}
 * @param linked false for relocatable code, whose callees may still add to its registers and stack
 * @param code whether the file has its machine code, or the figures come from assembling its PTX
 * @param ptx the oldest architecture of its PTX that later GPUs can run, such as 90, or 0 if it has none
 */
public record KernelResources(
        String name,
        String architecture,
        int registers,
        long stackBytes,
        long spillBytes,
        int sharedBytes,
        long constantBytes,
        boolean linked,
        Code code,
        int ptx) {
    /** A recording doesn't say, and nor does a baseline of an earlier format. */
    public enum Code {
        UNKNOWN,
        MACHINE,
        PTX
    }

    public KernelResources(
            String name,
            String architecture,
            int registers,
            long stackBytes,
            long spillBytes,
            int sharedBytes,
            long constantBytes,
            boolean linked) {
        this(
                name,
                architecture,
                registers,
                stackBytes,
                spillBytes,
                sharedBytes,
                constantBytes,
                linked,
                Code.UNKNOWN,
                0);
    }

    public static final long UNKNOWN = -1;
    public static final Pattern ARCHITECTURE = Pattern.compile("sm_([1-9]\\d?)(\\d)[af]?");
    public static final Comparator<String> OLDEST_FIRST = Comparator.<String>comparingInt(
                    name -> name.replaceAll("\\D", "").length())
            .thenComparing(Comparator.naturalOrder());
    public static final Comparator<KernelResources> IN_ORDER =
            Comparator.comparing(KernelResources::name).thenComparing(KernelResources::architecture, OLDEST_FIRST);

    public KernelResources {
        if (registers < 0 || sharedBytes < 0 || constantBytes < 0 || Math.min(stackBytes, spillBytes) < UNKNOWN) {
            throw new IllegalArgumentException("a kernel's resources can't be negative");
        }
    }

    public static void requireArchitecture(String name) {
        if (!ARCHITECTURE.matcher(name).matches()) {
            throw new IllegalArgumentException("An architecture is written as sm_90 is, but this was \"" + name + "\"");
        }
    }

    public static void requireBlock(int threads) {
        if (threads < 1 || threads > 1024) {
            throw new IllegalArgumentException("A block has from 1 to 1,024 threads, but this had " + threads);
        }
    }

    public String label() {
        return KernelNames.shortName(name) + (architecture.isEmpty() ? "" : " on " + architecture);
    }

    public KernelResources withName(String other) {
        return new KernelResources(
                other, architecture, registers, stackBytes, spillBytes, sharedBytes, constantBytes, linked, code, ptx);
    }

    public KernelResources shippedAs(Code shipped, int oldestPtx) {
        return new KernelResources(
                name,
                architecture,
                registers,
                stackBytes,
                spillBytes,
                sharedBytes,
                constantBytes,
                linked,
                shipped,
                oldestPtx);
    }

    /** Returns the number in an architecture's name, such as 90. */
    public static int numberOf(String architecture) {
        return Integer.parseInt("0" + architecture.replaceAll("\\D", ""));
    }

    /** The code of a family, such as sm_100f, names only its first member. */
    public KernelResources asAssembled(String target, long bytes) {
        return new KernelResources(name, target, registers, stackBytes, bytes, sharedBytes, constantBytes, linked);
    }

    /** Several modules can each have their own copy of a kernel. */
    public KernelResources worstOf(KernelResources other) {
        return new KernelResources(
                name,
                architecture,
                Math.max(registers, other.registers),
                worst(stackBytes, other.stackBytes),
                worst(spillBytes, other.spillBytes),
                Math.max(sharedBytes, other.sharedBytes),
                Math.max(constantBytes, other.constantBytes),
                linked && other.linked,
                code == Code.PTX ? code : other.code,
                Math.min(ptx, other.ptx) == 0 ? 0 : Math.max(ptx, other.ptx));
    }

    private static long worst(long one, long other) {
        return one == UNKNOWN || other == UNKNOWN ? UNKNOWN : Math.max(one, other);
    }

    public Measured<Occupancy> occupancy(int blockThreads, int dynamicSharedBytes) {
        LaunchShape shape = LaunchShape.ofBlock(blockThreads)
                .withRegistersPerThread(registers)
                .withSharedBytes(sharedBytes, dynamicSharedBytes)
                .withSharedMemoryOptIn(SharedMemory.impliesOptIn((long) sharedBytes + dynamicSharedBytes));
        Matcher parts = ARCHITECTURE.matcher(architecture);
        if (!parts.matches()) {
            return Measured.absent("\"" + architecture + "\" is no architecture");
        }
        try {
            return Measured.of(Occupancy.of(
                    GpuArchitecture.ofComputeCapability(
                            Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2))),
                    shape));
        } catch (IllegalArgumentException unknown) {
            return Measured.absent(String.valueOf(unknown.getMessage()));
        }
    }

    public KernelResources withUnboundedStack() {
        return new KernelResources(
                name, architecture, registers, UNKNOWN, spillBytes, sharedBytes, constantBytes, linked, code, ptx);
    }
}
