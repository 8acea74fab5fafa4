package io.warpgauge.internal.ncu;

import io.warpgauge.internal.counters.Metric;
import java.util.Arrays;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A metric as a page gives it.
 *
 * @param name NVIDIA's name, or empty if it isn't kept
 * @param place among the {@link Values}, or -1 for what is no number
 * @param isLocal whether it is printed in the exporter's locale
 * @param factor what turns a value into bytes, nanoseconds, or things in a second
 */
record Field(String name, int place, double factor, Numbers numbers, boolean isLocal) {
    static final String DRAM_RATE = "dram__bytes.sum.per_second";
    static final String ACTIVE_CYCLES = "sm__cycles_active.avg";
    static final String CYCLES = "gpc__cycles_elapsed.max";
    static final String REGISTERS = "launch__registers_per_thread";
    static final String STATIC_SHARED = "launch__shared_mem_per_block_static";
    static final String DYNAMIC_SHARED = "launch__shared_mem_per_block_dynamic";
    static final String BRANCHES = "smsp__inst_executed_op_branch.sum";

    /** The labels of metrics that only this reader uses. {@link Metric} has the others. */
    private static final Map<String, String> LABELS = Map.of(
            "SM Active Cycles",
            ACTIVE_CYCLES,
            "Elapsed Cycles",
            CYCLES,
            "Registers Per Thread",
            REGISTERS,
            "Static Shared Memory Per Block",
            STATIC_SHARED,
            "Dynamic Shared Memory Per Block",
            DYNAMIC_SHARED,
            "Branch Instructions",
            BRANCHES);

    private static final Map<String, Double> SECONDS = Map.of(
            "s", 1.0, "second", 1.0, "ms", 1e-3, "msecond", 1e-3, "us", 1e-6, "usecond", 1e-6, "ns", 1e-9, "nsecond",
            1e-9);
    private static final Pattern PREFIXED = Pattern.compile("[KMGTP](?i:byte|hz|cycle|sector|inst)");
    private static final Pattern LABEL_AND_NAME = Pattern.compile(".* \\((\\w+__[\\w.]+)\\)");

    static Field of(String label, String unit, Values.Names names, Numbers numbers) {
        Matcher both = LABEL_AND_NAME.matcher(label);
        String name = nameOf(both.matches() ? both.group(1) : label, unit);
        return new Field(
                name,
                name.isEmpty() || name.equals(Devices.NAME) ? -1 : names.placeOf(name),
                name.equals(Metric.DURATION.id()) && !unit.isEmpty() && !SECONDS.containsKey(unit)
                        ? Double.NaN
                        : factorOf(unit),
                numbers,
                !name.startsWith("derived__"));
    }

    private static String nameOf(String label, String unit) {
        if (label.contains("_") && !label.contains(" ")) {
            boolean isNoise = label.startsWith("profiler__")
                    || label.startsWith("numa__")
                    || label.startsWith("nvlink__")
                    || (label.startsWith(Devices.ATTRIBUTE) && !Devices.isUsed(label));
            return isNoise ? "" : label;
        }
        // This one label is both a percentage and a rate.
        if (label.equals("Memory Throughput") && unit.contains("/")) {
            return DRAM_RATE;
        }
        return Arrays.stream(Metric.values())
                .filter(metric -> metric.otherNames().contains(label))
                .map(Metric::id)
                .findFirst()
                .orElse(LABELS.getOrDefault(label, ""));
    }

    private static double factorOf(String unit) {
        String[] parts = unit.split("/", 2);
        double above = SECONDS.containsKey(parts[0])
                ? Math.rint(1e9 * SECONDS.get(parts[0]))
                : PREFIXED.matcher(parts[0]).matches() ? Math.pow(1000, "KMGTP".indexOf(unit.charAt(0)) + 1.0) : 1;
        return parts.length == 1 ? above : above * Math.rint(1 / SECONDS.getOrDefault(parts[1], 1.0));
    }
}
