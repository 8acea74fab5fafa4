package io.warpgauge.internal.cuda;

import io.warpgauge.internal.cuda.decode.Codes;
import io.warpgauge.internal.cuda.decode.Codes.DeviceAttribute;
import io.warpgauge.internal.cuda.decode.Codes.DriverError;
import io.warpgauge.internal.host.NativeLibrary;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.text.Warnings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The NVIDIA driver, initialised but with no context created.
 *
 * @param prohibited the devices whose compute mode allows no context
 */
public record Driver(int cudaMajor, int cudaMinor, List<DeviceFacts> devices, Set<Integer> prohibited) {
    private static final String UNKNOWN_VERSION = "unknown";
    private static final String LIBRARY = "libcuda.so.1";
    private static final String INSTALL =
            "Install the NVIDIA driver or, in a container, give it the GPU (docker run --gpus all).";
    private static final Map<DeviceFact, Integer> ATTRIBUTES = Map.ofEntries(
            Map.entry(DeviceFact.COMPUTE_MAJOR, DeviceAttribute.COMPUTE_CAPABILITY_MAJOR),
            Map.entry(DeviceFact.COMPUTE_MINOR, DeviceAttribute.COMPUTE_CAPABILITY_MINOR),
            Map.entry(DeviceFact.SM_COUNT, DeviceAttribute.MULTIPROCESSOR_COUNT),
            Map.entry(DeviceFact.THREADS_PER_SM, DeviceAttribute.MAX_THREADS_PER_MULTIPROCESSOR),
            Map.entry(DeviceFact.REGISTERS_PER_SM, DeviceAttribute.MAX_REGISTERS_PER_MULTIPROCESSOR),
            Map.entry(DeviceFact.SHARED_BYTES_PER_SM, DeviceAttribute.MAX_SHARED_MEMORY_PER_MULTIPROCESSOR),
            Map.entry(DeviceFact.OPT_IN_SHARED_BYTES_PER_BLOCK, DeviceAttribute.MAX_SHARED_MEMORY_PER_BLOCK_OPTIN),
            Map.entry(DeviceFact.RESERVED_SHARED_BYTES_PER_BLOCK, DeviceAttribute.RESERVED_SHARED_MEMORY_PER_BLOCK),
            Map.entry(DeviceFact.MEMORY_KILOHERTZ, DeviceAttribute.MEMORY_CLOCK_RATE),
            Map.entry(DeviceFact.MEMORY_BUS_BITS, DeviceAttribute.GLOBAL_MEMORY_BUS_WIDTH),
            Map.entry(DeviceFact.THREADS_PER_BLOCK, DeviceAttribute.MAX_THREADS_PER_BLOCK),
            Map.entry(DeviceFact.WARP_SIZE, DeviceAttribute.WARP_SIZE),
            Map.entry(DeviceFact.SM_KILOHERTZ, DeviceAttribute.CLOCK_RATE),
            Map.entry(DeviceFact.INTEGRATED, DeviceAttribute.INTEGRATED),
            Map.entry(DeviceFact.L2_BYTES, DeviceAttribute.L2_CACHE_SIZE));

    private static @Nullable Driver opened;

    /** Opens the driver on the first call, so that later ones put no API calls into a profile. */
    public static synchronized Driver open() throws UnavailableException {
        if (opened == null) {
            initialize();
            long version = Bridge.driverVersion();
            check("cuDriverGetVersion", version);
            if (version < 12_000) {
                throw new UnavailableException(
                        "the NVIDIA driver supports only CUDA " + version / 1000 + "." + version % 1000 / 10,
                        "Install a driver for CUDA 12.1 or later.");
            }
            List<DeviceFacts> devices = readDevices();
            opened = new Driver(
                    (int) (version / 1000),
                    (int) (version % 1000 / 10),
                    devices,
                    devices.stream()
                            .map(DeviceFacts::id)
                            .filter(id -> Bridge.deviceAttribute(id, DeviceAttribute.COMPUTE_MODE)
                                    == Codes.ComputeMode.PROHIBITED)
                            .collect(Collectors.toUnmodifiableSet()));
        }
        return opened;
    }

    private static void initialize() throws UnavailableException {
        NativeLibrary.load();
        Optional<String> error = Bridge.error(Bridge.bindDriver(Bridge.utf8(LIBRARY)));
        if (error.isPresent()) {
            throw new UnavailableException("no usable NVIDIA driver was found (" + error.get() + ")", INSTALL);
        }
        int status = Bridge.initDriver();
        if (status == DriverError.NO_DEVICE) {
            throw noDevice();
        }
        if (status == DriverError.STUB_LIBRARY) {
            throw new UnavailableException(
                    "no usable NVIDIA driver was found (" + LIBRARY + " is the toolkit's stub)",
                    "Take the stubs folder off LD_LIBRARY_PATH. " + INSTALL);
        }
        check("cuInit", -status);
    }

    private static List<DeviceFacts> readDevices() throws UnavailableException {
        long count = Bridge.deviceCount();
        check("cuDeviceGetCount", count);
        if (count == 0) {
            throw noDevice();
        }
        return IntStream.range(0, (int) count).mapToObj(Driver::readDevice).toList();
    }

    private static DeviceFacts readDevice(int ordinal) {
        Map<DeviceFact, Long> facts = new EnumMap<>(DeviceFact.class);
        ATTRIBUTES.forEach((fact, attribute) -> facts.put(fact, Bridge.deviceAttribute(ordinal, attribute)));
        facts.put(DeviceFact.MEMORY_BYTES, Bridge.deviceMemoryBytes(ordinal));
        facts.values().stream()
                .filter(value -> value < 0)
                .forEach(value -> warnOfMissing(ordinal, "limits, with " + describe(-value.intValue())));
        facts.values().removeIf(value -> value < 0);
        ByteBuffer uuid = ByteBuffer.wrap(Bridge.deviceUuid(ordinal));
        String name = Bridge.text(Bridge.deviceName(ordinal));
        if (!uuid.hasRemaining() || name.isEmpty()) {
            warnOfMissing(ordinal, name.isEmpty() ? "name" : "UUID");
        }
        return new DeviceFacts(
                ordinal, name, uuid.hasRemaining() ? "GPU-" + new UUID(uuid.getLong(), uuid.getLong()) : "", facts);
    }

    private static void warnOfMissing(int ordinal, String what) {
        Warnings.once("The driver failed to give device " + ordinal + "'s " + what + ".");
    }

    private static UnavailableException noDevice() {
        String visible = System.getenv("CUDA_VISIBLE_DEVICES");
        return new UnavailableException(
                "the NVIDIA driver sees no GPU",
                visible == null
                        ? "Check nvidia-smi or, in a container, give it the GPU (docker run --gpus all)."
                        : "Check CUDA_VISIBLE_DEVICES, which is \"" + visible + "\".");
    }

    private static void check(String function, long valueOrNegatedStatus) throws UnavailableException {
        if (valueOrNegatedStatus < 0) {
            throw new UnavailableException(
                    "the NVIDIA driver failed in " + function + " with " + describe((int) -valueOrNegatedStatus),
                    "Check that nvidia-smi works; after a driver upgrade, reboot.");
        }
    }

    static String describe(int status) {
        return (Bridge.text(Bridge.driverErrorName(status)) + " (error " + status + ")").strip();
    }

    /** Returns the kernel module's version, such as 580.65.06, which a container may hide. */
    static String moduleVersion() {
        try {
            return Files.readString(Path.of("/sys/module/nvidia/version")).strip();
        } catch (IOException hidden) {
            return UNKNOWN_VERSION;
        }
    }

    public String cudaVersion() {
        return cudaMajor + "." + cudaMinor;
    }
}
