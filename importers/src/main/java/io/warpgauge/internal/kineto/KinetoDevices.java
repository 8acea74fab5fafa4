package io.warpgauge.internal.kineto;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.DeviceFacts;
import java.io.IOException;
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

    static List<DeviceFacts> read(JsonParser json) throws IOException {
        List<DeviceFacts> devices = new ArrayList<>();
        for (boolean isList = json.isExpectedStartArrayToken();
                isList && json.nextToken() != JsonToken.END_ARRAY;
                json.skipChildren()) {
            if (json.isExpectedStartObjectToken()) {
                Scalars device = Scalars.read(json);
                devices.add(
                        device(device, device.number("id").map(Long::intValue).orElse(devices.size())));
            }
        }
        return devices;
    }

    private static DeviceFacts device(Scalars device, int id) {
        Map<DeviceFact, Long> facts = new EnumMap<>(DeviceFact.class);
        KEYS.forEach((fact, keys) -> keys.stream()
                .flatMap(key -> device.number(key).stream())
                .findFirst()
                .ifPresent(value -> facts.put(fact, value)));
        String name = device.texts().getOrDefault("name", "");
        // ROCm reports its own architecture numbers in the same fields: 9.0 there is not an H100.
        if (device.number("warpSize").orElse(32L) != 32 || AMD.matcher(name).find()) {
            facts.remove(DeviceFact.COMPUTE_MAJOR);
            facts.remove(DeviceFact.COMPUTE_MINOR);
        }
        return new DeviceFacts(id, name, "", facts);
    }
}
