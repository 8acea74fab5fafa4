package io.warpgauge.internal.kineto;

import com.fasterxml.jackson.databind.JsonNode;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.DeviceFacts;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A trace's device properties, under their present names or their oldest. */
final class KinetoDevices {
    private static final Pattern AMD = Pattern.compile("AMD|Radeon|Instinct|gfx");
    private static final Map<DeviceFact, List<String>> KEYS = Map.of(
            DeviceFact.COMPUTE_MAJOR,
            List.of("computeMajor", "major"),
            DeviceFact.COMPUTE_MINOR,
            List.of("computeMinor", "minor"),
            DeviceFact.SM_COUNT,
            List.of("numSms", "multiProcessorCount"),
            DeviceFact.THREADS_PER_SM,
            List.of("maxThreadsPerMultiprocessor", "maxThreadsPerMultiProcessor"),
            DeviceFact.REGISTERS_PER_SM,
            List.of("regsPerMultiprocessor"),
            DeviceFact.SHARED_BYTES_PER_SM,
            List.of("sharedMemPerMultiprocessor"),
            DeviceFact.OPT_IN_SHARED_BYTES_PER_BLOCK,
            List.of("sharedMemPerBlockOptin"),
            DeviceFact.THREADS_PER_BLOCK,
            List.of("maxThreadsPerBlock"),
            DeviceFact.WARP_SIZE,
            List.of("warpSize"),
            DeviceFact.MEMORY_BYTES,
            List.of("totalGlobalMem"));

    private KinetoDevices() {}

    static List<DeviceFacts> of(JsonNode list) {
        List<DeviceFacts> devices = new ArrayList<>();
        for (JsonNode device : list) {
            if (device.isObject()) {
                devices.add(device(device, device.path("id").asInt(devices.size())));
            }
        }
        return devices;
    }

    private static DeviceFacts device(JsonNode device, int id) {
        Map<DeviceFact, Long> facts = new EnumMap<>(DeviceFact.class);
        KEYS.forEach((fact, keys) -> keys.stream()
                .map(device::path)
                .filter(value -> value.asLong(-1) >= 0)
                .findFirst()
                .ifPresent(value -> facts.put(fact, value.asLong())));
        String name = device.path("name").asText("");
        // ROCm reports its own architecture numbers in the same fields: 9.0 there is not an H100.
        if (device.path("warpSize").asInt(32) != 32 || AMD.matcher(name).find()) {
            facts.remove(DeviceFact.COMPUTE_MAJOR);
            facts.remove(DeviceFact.COMPUTE_MINOR);
        }
        return new DeviceFacts(id, name, "", facts);
    }
}
