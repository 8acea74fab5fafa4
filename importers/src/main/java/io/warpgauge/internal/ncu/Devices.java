package io.warpgauge.internal.ncu;

import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.DeviceFacts;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What an export says of its GPUs. Only a raw page has more than their compute capability. */
final class Devices {
    static final String ATTRIBUTE = "device__attribute_";
    static final String NAME = ATTRIBUTE + "display_name";

    private static final Pattern CAPABILITY = Pattern.compile("(\\d{1,2})(?:[.,](\\d))?");
    private static final Map<String, DeviceFact> FACTS = Map.of(
            "compute_capability_major",
            DeviceFact.COMPUTE_MAJOR,
            "compute_capability_minor",
            DeviceFact.COMPUTE_MINOR,
            "multiprocessor_count",
            DeviceFact.SM_COUNT,
            "max_threads_per_multiprocessor",
            DeviceFact.THREADS_PER_SM,
            "max_registers_per_multiprocessor",
            DeviceFact.REGISTERS_PER_SM,
            "max_shared_memory_per_multiprocessor",
            DeviceFact.SHARED_BYTES_PER_SM,
            "total_memory",
            DeviceFact.MEMORY_BYTES,
            "memory_clock_rate",
            DeviceFact.MEMORY_KILOHERTZ,
            "global_memory_bus_width",
            DeviceFact.MEMORY_BUS_BITS,
            "l2_cache_size",
            DeviceFact.L2_BYTES);

    private final Map<Integer, DeviceFacts> byId = new TreeMap<>();

    static boolean isUsed(String attribute) {
        return attribute.equals(NAME) || FACTS.containsKey(attribute.substring(ATTRIBUTE.length()));
    }

    /** Returns the number of a launch's device, and takes its attributes out of the metrics. */
    int of(Launch launch, Values metrics) {
        int id = (int) Math.min(Short.MAX_VALUE, Math.max(0, Launches.whole(launch.device)));
        Map<DeviceFact, Long> facts = new EnumMap<>(DeviceFact.class);
        FACTS.forEach((attribute, fact) -> {
            double value = metrics.take(ATTRIBUTE + attribute);
            if (value >= 0) {
                facts.put(fact, Math.round(value));
            }
        });
        byId.computeIfAbsent(id, unused -> {
            Matcher capability = CAPABILITY.matcher(launch.capability);
            if (capability.matches()) {
                facts.put(DeviceFact.COMPUTE_MAJOR, Long.valueOf(capability.group(1)));
                facts.put(DeviceFact.COMPUTE_MINOR, Long.valueOf(Objects.requireNonNullElse(capability.group(2), "0")));
            }
            double sms = metrics.get(Metric.SM_COUNT.id());
            if (sms > 0) {
                facts.putIfAbsent(DeviceFact.SM_COUNT, Math.round(sms));
            }
            return new DeviceFacts(id, launch.deviceName, "", facts);
        });
        return id;
    }

    List<DeviceFacts> all() {
        return List.copyOf(byId.values());
    }
}
