package io.warpgauge.internal.store;

import io.warpgauge.Measured;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** What is known of a device. An unknown name or UUID is empty. */
public record DeviceFacts(int id, String name, String uuid, Map<DeviceFact, Long> facts) {
    /** How a CPU's name begins. It is part of the file formats. */
    private static final String CPU = "CPU (";

    public DeviceFacts {
        facts = Collections.unmodifiableMap(new TreeMap<>(facts));
    }

    public static DeviceFacts unknown(int id) {
        return new DeviceFacts(id, "", "", Map.of());
    }

    /** A CPU goes by its runtime and not by its model, so that a laptop and a build server find the same baselines. */
    public static String nameOfCpu(String runtime) {
        return CPU + runtime + ")";
    }

    /** Returns whether a device's name, or several joined with " + ", include a CPU's. */
    public static boolean namesCpu(String names) {
        return names.startsWith(CPU) || names.contains(" + " + CPU);
    }

    public boolean isOpenCl() {
        return facts.containsKey(DeviceFact.OPENCL);
    }

    public String label() {
        return "device " + id + (name.isEmpty() ? "" : " (" + name + ")");
    }

    public Measured<Long> get(DeviceFact fact) {
        Long value = facts.get(fact);
        return value == null
                ? Measured.absent("the " + fact.key() + " of " + label() + " is unknown")
                : Measured.of(value);
    }

    public Measured<Double> peakBytesPerSecond() {
        if (isOpenCl()) {
            return Measured.absent(
                    "OpenCL doesn't give a device's peak bandwidth. State the limit in bytes per second");
        }
        if (facts.getOrDefault(DeviceFact.INTEGRATED, 0L) != 0) {
            return Measured.absent(
                    label()
                            + " shares the host's memory, whose peak bandwidth the driver doesn't give. State the limit in bytes per second");
        }
        long given = facts.getOrDefault(DeviceFact.PEAK_BYTES_PER_SECOND, 0L);
        if (given > 0) {
            return Measured.of((double) given);
        }
        long kilohertz = facts.getOrDefault(DeviceFact.MEMORY_KILOHERTZ, 0L);
        long bits = facts.getOrDefault(DeviceFact.MEMORY_BUS_BITS, 0L);
        return kilohertz > 0 && bits > 0
                ? Measured.of(2 * 1e3 * kilohertz * bits / 8)
                : Measured.absent("the recording lacks the memory clock or bus width of " + label());
    }
}
