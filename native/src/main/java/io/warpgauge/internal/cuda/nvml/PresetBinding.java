package io.warpgauge.internal.cuda.nvml;

import java.util.Optional;
import org.bytedeco.cuda.global.nvml;
import org.bytedeco.cuda.nvml.nvmlDevice_st;
import org.bytedeco.cuda.nvml.nvmlFanSpeedInfo_v1_t;
import org.bytedeco.cuda.nvml.nvmlMemory_v2_t;
import org.bytedeco.cuda.nvml.nvmlProcessInfo_v2_t;
import org.bytedeco.cuda.nvml.nvmlUtilization_t;
import org.bytedeco.javacpp.BytePointer;

/** NVML through the JavaCPP presets, with only those functions that the presets for both CUDA 12.9 and 13 have. */
final class PresetBinding implements Binding {
    /** Version 1 in the top byte, over the struct's 12 bytes. */
    private static final int FAN_INFO_VERSION = 1 << 24 | 12;

    private static final class Handle implements Device {
        private final nvmlDevice_st device = new nvmlDevice_st();
        // A PointerScope that the user has open on this thread would otherwise free these.
        private final nvmlUtilization_t utilization = new nvmlUtilization_t().retainReference();
        private final nvmlMemory_v2_t memory = new nvmlMemory_v2_t().retainReference();
        private final nvmlFanSpeedInfo_v1_t fan = new nvmlFanSpeedInfo_v1_t().retainReference();
        private final int[] number = new int[1];

        Optional<Device> ifFound(int status) {
            return status == nvml.NVML_SUCCESS ? Optional.of(this) : Optional.empty();
        }

        @Override
        public Optional<Device> board() {
            Handle board = new Handle();
            return board.ifFound(nvml.nvmlDeviceGetDeviceHandleFromMigDeviceHandle(device, board.device));
        }

        @Override
        @SuppressWarnings("deprecation") // the successors of two of these need a later driver
        public int read(Query query, long[] values) {
            number[0] = 0;
            return switch (query) {
                case UTILIZATION ->
                    put(nvml.nvmlDeviceGetUtilizationRates(device, utilization), values, utilization.gpu());
                case MEMORY -> {
                    int status = nvml.nvmlDeviceGetMemoryInfo_v2(device, memory.version(memory.sizeof() | 2 << 24));
                    // What the driver reserves isn't used, as nvidia-smi counts it.
                    values[0] = memory.total() - memory.reserved() - memory._free();
                    values[1] = memory._free();
                    values[2] = memory.total();
                    yield status;
                }
                case PROCESSES ->
                    put(
                            nvml.nvmlDeviceGetComputeRunningProcesses_v3(device, number, (nvmlProcessInfo_v2_t) null),
                            values,
                            number[0]);
                case TEMPERATURE ->
                    put(nvml.nvmlDeviceGetTemperature(device, nvml.NVML_TEMPERATURE_GPU, number), values, number[0]);
                case POWER -> put(nvml.nvmlDeviceGetPowerUsage(device, number), values, number[0]);
                case FAN -> put(nvml.nvmlDeviceGetFanSpeed(device, number), values, number[0]);
                case SM_CLOCK ->
                    put(nvml.nvmlDeviceGetClockInfo(device, nvml.NVML_CLOCK_SM, number), values, number[0]);
                case MEMORY_CLOCK ->
                    put(nvml.nvmlDeviceGetClockInfo(device, nvml.NVML_CLOCK_MEM, number), values, number[0]);
                case ENERGY -> nvml.nvmlDeviceGetTotalEnergyConsumption(device, values);
                case CLOCK_EVENTS -> nvml.nvmlDeviceGetCurrentClocksEventReasons(device, values);
                case THROTTLE_REASONS -> nvml.nvmlDeviceGetCurrentClocksThrottleReasons(device, values);
                case FAN_RPM ->
                    put(
                            nvml.nvmlDeviceGetFanSpeedRPM(
                                    device, fan.version(FAN_INFO_VERSION).fan(0)),
                            values,
                            fan.speed());
            };
        }

        private static int put(int status, long[] values, int unsigned) {
            values[0] = Integer.toUnsignedLong(unsigned);
            return status;
        }
    }

    @Override
    public int init() {
        return nvml.nvmlInit_v2();
    }

    @Override
    public Optional<Device> byUuid(String uuid) {
        Handle handle = new Handle();
        try (BytePointer text = new BytePointer(uuid)) {
            return handle.ifFound(nvml.nvmlDeviceGetHandleByUUID(text, handle.device));
        }
    }
}
