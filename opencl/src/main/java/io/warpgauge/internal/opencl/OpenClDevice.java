package io.warpgauge.internal.opencl;

import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.text.StableHash;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/**
 * One device of one platform.
 *
 * @param index its place in the C++ library's list
 * @param name what profiles and baselines call it
 * @param driver its model and its driver's version
 * @param version the newest OpenCL that it serves, as in "OpenCL 3.0"
 */
record OpenClDevice(
        int index,
        boolean isCpu,
        String name,
        String uuid,
        String driver,
        String version,
        Map<DeviceFact, Long> facts) {
    private static final int PLATFORM_NAME = 0x0902;
    private static final int TYPE = 0x1000;
    private static final int TYPE_CPU = 2;
    private static final int NAME = 0x102B;
    private static final int DRIVER_VERSION = 0x102D;
    private static final int VERSION = 0x102F;
    private static final int EXTENSIONS = 0x1030;
    private static final int UUID_KHR = 0x106A;
    private static final Map<DeviceFact, Integer> NUMBERS = Map.of(
            DeviceFact.THREADS_PER_BLOCK, 0x1004, DeviceFact.MEMORY_BYTES, 0x101F, DeviceFact.INTEGRATED, 0x1035);

    static OpenClDevice ask(int index) {
        boolean isCpu = (number(index, TYPE) & TYPE_CPU) != 0;
        String platform = Bridge.text(Bridge.askPlatformOf(index, PLATFORM_NAME));
        String model = text(index, NAME);
        String driver = text(index, DRIVER_VERSION);
        Map<DeviceFact, Long> facts = new HashMap<>(Map.of(DeviceFact.OPENCL, 1L));
        NUMBERS.forEach((fact, what) -> facts.put(fact, number(index, what)));
        return new OpenClDevice(
                index,
                isCpu,
                isCpu ? DeviceFacts.nameOfCpu(platform + " " + driver) : model,
                uuid(index, isCpu, platform + model),
                model + ", " + platform + " " + driver,
                text(index, VERSION).replaceFirst("^(\\S+ \\S+).*", "$1"),
                facts);
    }

    /** A GPU that gives its UUID is spelled as CUDA spells it, so that both APIs take turns on it. */
    private static String uuid(int index, boolean isCpu, String model) {
        ByteBuffer given = ByteBuffer.wrap(
                text(index, EXTENSIONS).contains("cl_khr_device_uuid")
                        ? Bridge.askDevice(index, UUID_KHR)
                        : new byte[0]);
        return !isCpu && given.remaining() == 2 * Long.BYTES
                ? "GPU-" + new UUID(given.getLong(), given.getLong())
                : "OpenCL-" + StableHash.of(thisBoot() + model + index, 16);
    }

    /** It keeps two machines' devices apart when their recordings are joined. */
    private static String thisBoot() {
        try {
            return Files.readString(Path.of("/proc/sys/kernel/random/boot_id"));
        } catch (IOException hidden) {
            return "";
        }
    }

    private static String text(int index, int what) {
        return Bridge.text(Bridge.askDevice(index, what));
    }

    /** Both machines that are supported are little-endian, so padding widens a number. */
    private static long number(int index, int what) {
        return ByteBuffer.wrap(Arrays.copyOf(Bridge.askDevice(index, what), Long.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getLong();
    }

    boolean sharesHostMemory() {
        return isCpu || facts.getOrDefault(DeviceFact.INTEGRATED, 0L) != 0;
    }

    DeviceFacts numbered(int id) {
        return new DeviceFacts(id, name, uuid, facts);
    }
}
