package io.warpgauge.internal.cuda.nvml;

import io.warpgauge.internal.cuda.Bridge;
import io.warpgauge.internal.spi.Sampler;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.bytedeco.cuda.global.nvml;
import org.bytedeco.cuda.nvml.nvmlDevice_st;
import org.bytedeco.cuda.nvml.nvmlMemory_t;
import org.bytedeco.cuda.nvml.nvmlUtilization_t;
import org.bytedeco.javacpp.BytePointer;

/** Reads sensors with only those NVML functions that the presets for both CUDA 12.9 and 13 have. */
final class NvmlSampler implements Sampler {
    private final Map<Integer, nvmlDevice_st> handles;
    private final boolean hasUtilization = Bridge.has(Nvml.LIBRARY, "nvmlDeviceGetUtilizationRates");
    private final boolean hasMemory = Bridge.has(Nvml.LIBRARY, "nvmlDeviceGetMemoryInfo");
    private final boolean hasTemperature = Bridge.has(Nvml.LIBRARY, "nvmlDeviceGetTemperature");
    private final boolean hasPower = Bridge.has(Nvml.LIBRARY, "nvmlDeviceGetPowerUsage");
    private final boolean hasClocks = Bridge.has(Nvml.LIBRARY, "nvmlDeviceGetClockInfo");

    // A PointerScope that the user has open on this thread would otherwise free these.
    private final nvmlUtilization_t utilization = new nvmlUtilization_t().retainReference();
    private final nvmlMemory_t memory = new nvmlMemory_t().retainReference();
    private final int[] number = new int[1];
    private final Row row = new Row();

    private NvmlSampler(Map<Integer, nvmlDevice_st> handles) {
        this.handles = handles;
    }

    static NvmlSampler open(List<DeviceFacts> devices) throws UnavailableException {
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
        Map<Integer, nvmlDevice_st> handles = new TreeMap<>();
        for (DeviceFacts device : devices) {
            handle(device.uuid())
                    .or(() -> handle(device.uuid().replace("GPU-", "MIG-")))
                    .ifPresent(handle -> handles.put(device.id(), handle));
        }
        if (handles.isEmpty()) {
            throw new UnavailableException(
                    "NVML knows none of CUDA's devices by its UUID", "Check that nvidia-smi -L lists them.");
        }
        return new NvmlSampler(handles);
    }

    private static Optional<nvmlDevice_st> handle(String uuid) {
        nvmlDevice_st handle = new nvmlDevice_st();
        try (BytePointer text = new BytePointer(uuid)) {
            return nvml.nvmlDeviceGetHandleByUUID(text, handle) == nvml.NVML_SUCCESS
                    ? Optional.of(handle)
                    : Optional.empty();
        }
    }

    @Override
    @SuppressWarnings("deprecation") // the successor of nvmlDeviceGetTemperature needs a CUDA 12.8 driver
    public void sample(RowSink sink) {
        handles.forEach((id, device) -> {
            row.reset(RowKind.SAMPLE).set(Column.START, System.nanoTime()).set(Column.DEVICE, id);
            if (hasUtilization
                    && nvml.nvmlDeviceGetUtilizationRates(device, utilization) == nvml.NVML_SUCCESS
                    && utilization.gpu() >= 0
                    && utilization.gpu() <= 100) {
                row.set(Column.UTILIZATION_PERCENT, utilization.gpu());
            }
            if (hasMemory && nvml.nvmlDeviceGetMemoryInfo(device, memory) == nvml.NVML_SUCCESS) {
                row.set(Column.USED_BYTES, memory.used());
            }
            if (hasTemperature) {
                keep(Column.CELSIUS, nvml.nvmlDeviceGetTemperature(device, nvml.NVML_TEMPERATURE_GPU, number));
            }
            if (hasPower) {
                keep(Column.MILLIWATTS, nvml.nvmlDeviceGetPowerUsage(device, number));
            }
            if (hasClocks) {
                keep(Column.SM_MEGAHERTZ, nvml.nvmlDeviceGetClockInfo(device, nvml.NVML_CLOCK_SM, number));
                keep(Column.MEMORY_MEGAHERTZ, nvml.nvmlDeviceGetClockInfo(device, nvml.NVML_CLOCK_MEM, number));
            }
            sink.accept(row);
        });
    }

    private void keep(Column column, int status) {
        if (status == nvml.NVML_SUCCESS) {
            row.set(column, Integer.toUnsignedLong(number[0]));
        }
    }
}
