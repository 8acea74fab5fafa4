package io.warpgauge.internal.cuda.nvml;

import io.warpgauge.internal.cuda.decode.Codes.NvmlStatus;
import io.warpgauge.internal.cuda.locate.SharedLibraries;
import io.warpgauge.internal.sensors.Sensors;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.Sensor;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Reads one device's sensors, through either binding. */
public final class NvmlSensors {
    /** Listing processes takes milliseconds, and holds the driver's lock against the user's launches. */
    private static final long LISTING_PERIOD_NANOS = 1_000_000_000;

    /** By UUID, so that windows and trackers share them. */
    private static final Map<String, Listing> LISTINGS = new HashMap<>();

    private record Listing(long nanos, int status, long processes) {}

    private final String uuid;
    private final Binding.Device device;
    private final Binding.Device board;
    private final List<Query> queries;
    private final long[] values = new long[Query.MOST_VALUES];

    private NvmlSensors(String uuid, Binding.Device device) {
        this.uuid = uuid;
        this.device = device;
        board = has("nvmlDeviceGetDeviceHandleFromMigDeviceHandle")
                ? device.board().orElse(device)
                : device;
        queries = Arrays.stream(Query.values())
                .filter(query -> has(query.function))
                .filter(query -> query != Query.THROTTLE_REASONS || !has(Query.CLOCK_EVENTS.function))
                .toList();
    }

    /** Returns the sensors of each device that NVML knows, by CUDA ordinal. */
    static Map<Integer, NvmlSensors> open(Binding binding, List<DeviceFacts> devices) throws UnavailableException {
        for (String function : List.of("nvmlInit_v2", "nvmlDeviceGetHandleByUUID")) {
            if (!has(function)) {
                throw new UnavailableException("NVML has no " + function, "Upgrade the NVIDIA driver.");
            }
        }
        int status = binding.init();
        if (status != NvmlStatus.SUCCESS) {
            throw new UnavailableException(
                    "NVML failed to start (error " + status + ")", "Check that nvidia-smi works.");
        }
        // NVML numbers devices in its own order, and knows a MIG instance by another prefix.
        Map<Integer, NvmlSensors> sensors = new TreeMap<>();
        for (DeviceFacts device : devices) {
            binding.byUuid(device.uuid())
                    .or(() -> binding.byUuid(device.uuid().replace("GPU-", "MIG-")))
                    .ifPresent(handle -> sensors.put(device.id(), new NvmlSensors(device.uuid(), handle)));
        }
        if (sensors.isEmpty()) {
            throw new UnavailableException(
                    "NVML knows none of CUDA's devices by its UUID", "Check that nvidia-smi -L lists them.");
        }
        return sensors;
    }

    /** Calling a function that the library lacks would end the process. */
    private static boolean has(String function) {
        return SharedLibraries.has(Nvml.LIBRARY, function);
    }

    /**
     * Reads the wanted sensors. One that the device doesn't support stays absent.
     *
     * @throws IOException if the device is gone
     */
    public void read(GpuSample.Builder sample, Predicate<Sensor> wanted) throws IOException {
        for (Query query : queries) {
            if (query.isWanted(wanted)) {
                int status = query == Query.PROCESSES
                        ? countProcesses()
                        : (query.isOfTheBoard() ? board : device).read(query, values);
                check(query.function, status);
                for (int i = 0; status == NvmlStatus.SUCCESS && i < query.sensors.size(); i++) {
                    Sensors.offer(sample, query.sensors.get(i), values[i]);
                }
            }
        }
    }

    private int countProcesses() {
        synchronized (LISTINGS) {
            Listing listing = LISTINGS.get(uuid);
            if (listing == null || System.nanoTime() - listing.nanos() >= LISTING_PERIOD_NANOS) {
                long began = System.nanoTime();
                // Asked for a list with no room, NVML gives its length.
                int status = device.read(Query.PROCESSES, values);
                listing = new Listing(
                        began, status == NvmlStatus.ERROR_INSUFFICIENT_SIZE ? NvmlStatus.SUCCESS : status, values[0]);
                LISTINGS.put(uuid, listing);
            }
            values[0] = listing.processes();
            return listing.status();
        }
    }

    private static void check(String function, int status) throws IOException {
        switch (status) {
            // These say that this device, or this user, has no such sensor.
            case NvmlStatus.SUCCESS,
                    NvmlStatus.ERROR_INVALID_ARGUMENT,
                    NvmlStatus.ERROR_NOT_SUPPORTED,
                    NvmlStatus.ERROR_NO_PERMISSION,
                    NvmlStatus.ERROR_FUNCTION_NOT_FOUND -> {}
            case NvmlStatus.ERROR_GPU_IS_LOST ->
                throw new IOException("it has fallen off the bus. Check nvidia-smi and the kernel's log.");
            default ->
                Warnings.once("NVML failed in " + function + " (error " + status + "), so that reading is absent.");
        }
    }
}
