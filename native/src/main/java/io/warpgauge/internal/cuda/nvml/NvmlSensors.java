package io.warpgauge.internal.cuda.nvml;

import io.warpgauge.internal.cuda.Bridge;
import io.warpgauge.internal.sensors.Sensors;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.Sensor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.bytedeco.cuda.global.nvml;
import org.bytedeco.cuda.nvml.nvmlDevice_st;
import org.bytedeco.cuda.nvml.nvmlFanSpeedInfo_v1_t;
import org.bytedeco.cuda.nvml.nvmlMemory_t;
import org.bytedeco.cuda.nvml.nvmlProcessInfo_v2_t;
import org.bytedeco.cuda.nvml.nvmlUtilization_t;
import org.bytedeco.javacpp.BytePointer;

/** Reads one device's sensors, with only those NVML functions that the presets for both CUDA 12.9 and 13 have. */
public final class NvmlSensors {
    /** Version 1 in the top byte, over the struct's 12 bytes. */
    private static final int FAN_INFO_VERSION = 1 << 24 | 12;

    /** One call, which fills in the sample and returns NVML's status. */
    private record Query(String function, List<Sensor> sensors, ToIntFunction<GpuSample.Builder> call) {
        /** At one sample a second this stays interpreted, where a stream costs more than the reading. */
        boolean isWanted(Predicate<Sensor> wanted) {
            for (int i = 0; i < sensors.size(); i++) {
                if (wanted.test(sensors.get(i))) {
                    return true;
                }
            }
            return false;
        }
    }

    private final List<Query> queries = new ArrayList<>();
    // A PointerScope that the user has open on this thread would otherwise free these.
    private final nvmlUtilization_t utilization = new nvmlUtilization_t().retainReference();
    private final nvmlMemory_t memory = new nvmlMemory_t().retainReference();
    private final int[] number = new int[1];
    private final long[] wideNumber = new long[1];

    /** A MIG instance has its own memory and processes. The rest belongs to the board that holds it. */
    @SuppressWarnings("deprecation") // the successors of two of these need a later driver
    private NvmlSensors(nvmlDevice_st device, nvmlDevice_st board) {
        add(
                "nvmlDeviceGetUtilizationRates",
                List.of(Sensor.UTILIZATION_PERCENT),
                sample -> keep(
                        sample,
                        Sensor.UTILIZATION_PERCENT,
                        nvml.nvmlDeviceGetUtilizationRates(device, utilization),
                        utilization.gpu()));
        add(
                "nvmlDeviceGetMemoryInfo",
                List.of(Sensor.USED_MEMORY_BYTES, Sensor.FREE_MEMORY_BYTES, Sensor.TOTAL_MEMORY_BYTES),
                sample -> {
                    int status = nvml.nvmlDeviceGetMemoryInfo(device, memory);
                    keep(sample, Sensor.USED_MEMORY_BYTES, status, memory.used());
                    keep(sample, Sensor.FREE_MEMORY_BYTES, status, memory._free());
                    return keep(sample, Sensor.TOTAL_MEMORY_BYTES, status, memory.total());
                });
        addNumber(
                "nvmlDeviceGetTemperature",
                Sensor.TEMPERATURE_CELSIUS,
                () -> nvml.nvmlDeviceGetTemperature(board, nvml.NVML_TEMPERATURE_GPU, number));
        addNumber(
                "nvmlDeviceGetPowerUsage", Sensor.POWER_MILLIWATTS, () -> nvml.nvmlDeviceGetPowerUsage(board, number));
        addNumber("nvmlDeviceGetFanSpeed", Sensor.FAN_PERCENT, () -> nvml.nvmlDeviceGetFanSpeed(board, number));
        addNumber(
                "nvmlDeviceGetClockInfo",
                Sensor.SM_CLOCK_MEGAHERTZ,
                () -> nvml.nvmlDeviceGetClockInfo(board, nvml.NVML_CLOCK_SM, number));
        addNumber(
                "nvmlDeviceGetClockInfo",
                Sensor.MEMORY_CLOCK_MEGAHERTZ,
                () -> nvml.nvmlDeviceGetClockInfo(board, nvml.NVML_CLOCK_MEM, number));
        addNumber("nvmlDeviceGetComputeRunningProcesses_v3", Sensor.PROCESS_COUNT, () -> countProcesses(device));
        addWide(
                "nvmlDeviceGetTotalEnergyConsumption",
                Sensor.ENERGY_MILLIJOULES,
                () -> nvml.nvmlDeviceGetTotalEnergyConsumption(board, wideNumber));
        if (Bridge.has(Nvml.LIBRARY, "nvmlDeviceGetCurrentClocksEventReasons")) {
            addWide(
                    "nvmlDeviceGetCurrentClocksEventReasons",
                    Sensor.THROTTLE_MASK,
                    () -> nvml.nvmlDeviceGetCurrentClocksEventReasons(board, wideNumber));
        } else {
            addWide(
                    "nvmlDeviceGetCurrentClocksThrottleReasons",
                    Sensor.THROTTLE_MASK,
                    () -> nvml.nvmlDeviceGetCurrentClocksThrottleReasons(board, wideNumber));
        }
        try {
            nvmlFanSpeedInfo_v1_t fan = new nvmlFanSpeedInfo_v1_t().retainReference();
            add(
                    "nvmlDeviceGetFanSpeedRPM",
                    List.of(Sensor.FAN_RPM),
                    sample -> keep(
                            sample,
                            Sensor.FAN_RPM,
                            nvml.nvmlDeviceGetFanSpeedRPM(
                                    board, fan.version(FAN_INFO_VERSION).fan(0)),
                            fan.speed()));
        } catch (LinkageError olderPresets) {
            // That one sensor is absent.
        }
    }

    /** Returns the sensors of each device that NVML knows, by CUDA ordinal. */
    static Map<Integer, NvmlSensors> open(List<DeviceFacts> devices) throws UnavailableException {
        for (String function : List.of("nvmlInit_v2", "nvmlDeviceGetHandleByUUID")) {
            if (!Bridge.has(Nvml.LIBRARY, function)) {
                throw new UnavailableException("NVML has no " + function, "Upgrade the NVIDIA driver.");
            }
        }
        int status = nvml.nvmlInit_v2();
        if (status != nvml.NVML_SUCCESS) {
            throw new UnavailableException(
                    "NVML failed to start (error " + status + ")", "Check that nvidia-smi works.");
        }
        // NVML numbers devices in its own order, and knows a MIG instance by another prefix.
        Map<Integer, NvmlSensors> sensors = new TreeMap<>();
        for (DeviceFacts device : devices) {
            handle(device.uuid())
                    .or(() -> handle(device.uuid().replace("GPU-", "MIG-")))
                    .ifPresent(handle -> sensors.put(device.id(), new NvmlSensors(handle, boardOf(handle))));
        }
        if (sensors.isEmpty()) {
            throw new UnavailableException(
                    "NVML knows none of CUDA's devices by its UUID", "Check that nvidia-smi -L lists them.");
        }
        return sensors;
    }

    private static Optional<nvmlDevice_st> handle(String uuid) {
        nvmlDevice_st handle = new nvmlDevice_st();
        try (BytePointer text = new BytePointer(uuid)) {
            return nvml.nvmlDeviceGetHandleByUUID(text, handle) == nvml.NVML_SUCCESS
                    ? Optional.of(handle)
                    : Optional.empty();
        }
    }

    private static nvmlDevice_st boardOf(nvmlDevice_st device) {
        nvmlDevice_st board = new nvmlDevice_st();
        return Bridge.has(Nvml.LIBRARY, "nvmlDeviceGetDeviceHandleFromMigDeviceHandle")
                        && nvml.nvmlDeviceGetDeviceHandleFromMigDeviceHandle(device, board) == nvml.NVML_SUCCESS
                ? board
                : device;
    }

    /** Asked for a list with no room, NVML gives its length. */
    private int countProcesses(nvmlDevice_st device) {
        number[0] = 0;
        int status = nvml.nvmlDeviceGetComputeRunningProcesses_v3(device, number, (nvmlProcessInfo_v2_t) null);
        return status == nvml.NVML_ERROR_INSUFFICIENT_SIZE ? nvml.NVML_SUCCESS : status;
    }

    private void addNumber(String function, Sensor sensor, IntSupplier call) {
        add(function, List.of(sensor), sample -> keep(sample, sensor, call.getAsInt(), number[0]));
    }

    private void addWide(String function, Sensor sensor, IntSupplier call) {
        add(function, List.of(sensor), sample -> keep(sample, sensor, call.getAsInt(), wideNumber[0]));
    }

    /** Calling a function that the library lacks would end the process. */
    private void add(String function, List<Sensor> sensors, ToIntFunction<GpuSample.Builder> call) {
        if (Bridge.has(Nvml.LIBRARY, function)) {
            queries.add(new Query(function, sensors, call));
        }
    }

    private static int keep(GpuSample.Builder sample, Sensor sensor, int status, long value) {
        if (status == nvml.NVML_SUCCESS) {
            Sensors.offer(sample, sensor, value);
        }
        return status;
    }

    /**
     * Reads the wanted sensors. One that the device doesn't support stays absent.
     *
     * @throws IOException if the device is gone
     */
    public void read(GpuSample.Builder sample, Predicate<Sensor> wanted) throws IOException {
        for (Iterator<Query> each = queries.iterator(); each.hasNext(); ) {
            Query query = each.next();
            try {
                if (query.isWanted(wanted)) {
                    check(query.function(), query.call().applyAsInt(sample));
                }
            } catch (LinkageError otherPresets) {
                each.remove();
            }
        }
    }

    private static void check(String function, int status) throws IOException {
        switch (status) {
            // These say that this device, or this user, has no such sensor.
            case nvml.NVML_SUCCESS,
                    nvml.NVML_ERROR_INVALID_ARGUMENT,
                    nvml.NVML_ERROR_NOT_SUPPORTED,
                    nvml.NVML_ERROR_NO_PERMISSION,
                    nvml.NVML_ERROR_FUNCTION_NOT_FOUND -> {}
            case nvml.NVML_ERROR_GPU_IS_LOST ->
                throw new IOException("it has fallen off the bus. Check nvidia-smi and the kernel's log.");
            default ->
                Warnings.once("NVML failed in " + function + " (error " + status + "), so that reading is absent.");
        }
    }
}
