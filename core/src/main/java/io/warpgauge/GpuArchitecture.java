package io.warpgauge;

import static io.warpgauge.internal.store.DeviceFact.COMPUTE_MAJOR;
import static io.warpgauge.internal.store.DeviceFact.COMPUTE_MINOR;
import static io.warpgauge.internal.store.DeviceFact.OPT_IN_SHARED_BYTES_PER_BLOCK;
import static io.warpgauge.internal.store.DeviceFact.REGISTERS_PER_SM;
import static io.warpgauge.internal.store.DeviceFact.RESERVED_SHARED_BYTES_PER_BLOCK;
import static io.warpgauge.internal.store.DeviceFact.SHARED_BYTES_PER_SM;
import static io.warpgauge.internal.store.DeviceFact.THREADS_PER_SM;

import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.DeviceFacts;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The limits of one NVIDIA compute capability, from Volta (7.0) to Blackwell (12.1). It needs no GPU. */
public final class GpuArchitecture {
    private static final int KIB = 1024;
    private static final List<Integer> CARVEOUT_STEPS_KIB = List.of(0, 8, 16, 32, 64, 100, 132, 164, 196, 228);

    // Major, minor, blocks per SM, threads per SM, KiB of shared memory per SM.
    private static final int[][] KNOWN = {
        {7, 0, 32, 2048, 96},
        {7, 2, 32, 2048, 96},
        {7, 5, 16, 1024, 64},
        {8, 0, 32, 2048, 164},
        {8, 6, 16, 1536, 100},
        {8, 7, 16, 1536, 164},
        {8, 9, 24, 1536, 100},
        {9, 0, 32, 2048, 228},
        {10, 0, 32, 2048, 228},
        {10, 1, 24, 1536, 228},
        {10, 3, 32, 2048, 228},
        {11, 0, 24, 1536, 228},
        {12, 0, 24, 1536, 100},
        {12, 1, 24, 1536, 100}
    };

    private final int major;
    private final int minor;
    final int blocksPerSm;
    final long threadsPerSm;
    final long registersPerSm;
    final long sharedBytesPerSm;
    final long optInSharedBytesPerBlock;
    final long reservedSharedBytesPerBlock;

    private GpuArchitecture(int[] known, Map<DeviceFact, Long> reported) {
        major = known[0];
        minor = known[1];
        blocksPerSm = known[2];
        threadsPerSm = positive(reported, THREADS_PER_SM, known[3]);
        registersPerSm = positive(reported, REGISTERS_PER_SM, 64 * KIB);
        sharedBytesPerSm = positive(reported, SHARED_BYTES_PER_SM, known[4] * KIB);
        reservedSharedBytesPerBlock = major >= 8 ? positive(reported, RESERVED_SHARED_BYTES_PER_BLOCK, KIB) : 0;
        optInSharedBytesPerBlock =
                positive(reported, OPT_IN_SHARED_BYTES_PER_BLOCK, (known[4] - (major >= 8 ? 1 : 0)) * KIB);
    }

    /**
     * Returns the architecture of a compute capability, such as 9 and 0 for the H100.
     *
     * @throws IllegalArgumentException if Warpgauge doesn't know it
     */
    public static GpuArchitecture ofComputeCapability(int major, int minor) {
        Measured<GpuArchitecture> found = find(major, minor, Map.of());
        if (!found.isPresent()) {
            throw new IllegalArgumentException(found.reason());
        }
        return found.get();
    }

    static Measured<GpuArchitecture> of(DeviceFacts device) {
        if (device.isOpenCl()) {
            return Measured.absent("OpenCL gives neither a device's architecture nor a kernel's registers");
        }
        Long major = device.facts().get(COMPUTE_MAJOR);
        Long minor = device.facts().get(COMPUTE_MINOR);
        if (major == null || minor == null) {
            return Measured.absent("the recording gives no NVIDIA compute capability for device " + device.id());
        }
        return find(major, minor, device.facts());
    }

    private static Measured<GpuArchitecture> find(long major, long minor, Map<DeviceFact, Long> reported) {
        for (int[] known : KNOWN) {
            if (known[0] == major && known[1] == minor) {
                return Measured.of(new GpuArchitecture(known, reported));
            }
        }
        String all =
                Arrays.stream(KNOWN).map(known -> known[0] + "." + known[1]).collect(Collectors.joining(", "));
        return Measured.absent(
                "compute capability " + major + "." + minor + " is not one that Warpgauge knows (" + all + ")");
    }

    private static long positive(Map<DeviceFact, Long> reported, DeviceFact fact, int otherwise) {
        long value = reported.getOrDefault(fact, 0L);
        return value >= 32 ? value : otherwise;
    }

    int sharedAllocationBytes() {
        return major == 7 ? 256 : 128;
    }

    /** Returns the smallest pool of shared memory that an SM can be set to and that holds this many bytes. */
    long sharedPoolHolding(long bytes) {
        long smallest = major == 7 && minor == 5 ? 32 * KIB : 0;
        for (int stepKib : CARVEOUT_STEPS_KIB) {
            long step = (long) stepKib * KIB;
            if (step >= Math.max(bytes, smallest)) {
                return Math.min(step, sharedBytesPerSm);
            }
        }
        return sharedBytesPerSm;
    }

    @Override
    public String toString() {
        return "compute capability " + major + "." + minor;
    }
}
