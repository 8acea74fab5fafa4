package io.warpgauge.internal.ncu;

import io.warpgauge.internal.counters.Metric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** What a page says of one launch. */
final class Launch {
    private static final Map<String, Metric> RULES = Map.of(
            "UncoalescedGlobalAccess",
            Metric.UNCOALESCED_RULE,
            "UncoalescedSharedAccess",
            Metric.CONFLICTS_RULE,
            "SharedMemoryConflicts",
            Metric.CONFLICTS_RULE,
            "SOLFPRoofline",
            Metric.FP64_RULE);
    private static final List<Metric> WITH_OTHER_NAMES = Arrays.stream(Metric.values())
            .filter(metric -> !metric.otherNames().isEmpty())
            .toList();
    private static final Map<Metric, String> RATES = Metric.between(Metric.HADD, Metric.FFMA2).stream()
            .collect(Collectors.toMap(
                    metric -> metric, metric -> metric.id() + ".per_cycle_elapsed", (one, other) -> one, TreeMap::new));

    private record Ambiguous(String name, char mark) {}

    final long id;
    final String kernel;
    final String device;
    final String context;
    final String stream;
    final String capability;
    final String grid;
    final String block;
    String deviceName = "";
    private final Map<String, Double> values = new LinkedHashMap<>();
    private final List<Ambiguous> ambiguous = new ArrayList<>(0);
    private boolean hasRules;

    Launch(UnaryOperator<String> cell) {
        id = Long.parseLong(cell.apply("ID"));
        kernel = cell.apply("Kernel Name");
        device = cell.apply("Device");
        context = cell.apply("Context");
        stream = cell.apply("Stream");
        capability = cell.apply("CC");
        grid = cell.apply("Grid Size");
        block = cell.apply("Block Size");
    }

    void add(Field field, String text, Numbers numbers) {
        String name = field.name();
        if (name.equals(Devices.NAME)) {
            deviceName = text;
        } else if (!name.isEmpty()) {
            double value = field.factor() * numbers.parse(text, !name.startsWith("derived__"));
            if (values.putIfAbsent(name, value) == null && numbers.ambiguousMark != 0) {
                ambiguous.add(new Ambiguous(name, numbers.ambiguousMark));
            }
        }
    }

    /** A rule that crashed says nothing either way. */
    void addRule(String rule, String type) {
        hasRules |= !rule.isEmpty();
        Metric outcome = RULES.get(rule);
        if (outcome != null) {
            values.merge(
                    outcome.id(),
                    type.equals("ERR") ? Double.NaN : type.equals("WRN") || type.equals("OPT") ? 1.0 : 0.0,
                    Math::max);
        }
    }

    /** Returns every metric by NVIDIA's name, with the known ones that follow from others. */
    Map<String, Double> metrics(Numbers numbers) {
        ambiguous.stream()
                .filter(each -> numbers.isDecimal(each.mark))
                .forEach(each -> values.computeIfPresent(each.name, (name, value) -> value / 1000));
        for (Metric metric : WITH_OTHER_NAMES) {
            metric.otherNames().forEach(other -> derive(metric, get(other)));
        }
        double seconds = get(Metric.DURATION.id()) / 1e9;
        derive(Metric.DRAM_BYTES, get("dram__bytes_read.sum") + get("dram__bytes_write.sum"));
        derive(Metric.DRAM_BYTES, Math.rint(get(Field.DRAM_RATE) * seconds));
        double cycles = seconds * values.getOrDefault("smsp__cycles_elapsed.avg.per_second", get(Metric.SM_HERTZ.id()));
        RATES.forEach((metric, rate) -> derive(metric, get(rate) * cycles));
        derive(Metric.SM_ACTIVE, 100 * get(Field.ACTIVE_CYCLES) / get(Field.CYCLES));
        derive(
                Metric.THREAD_INSTRUCTIONS,
                Math.rint(get(Metric.INSTRUCTIONS.id()) * get(Metric.THREADS_PER_INSTRUCTION.id())));
        derive(
                Metric.UNMASKED_INSTRUCTIONS,
                Math.rint(get(Metric.INSTRUCTIONS.id()) * get(Metric.UNMASKED_THREADS.id())));
        // These two rules belong to the section that counts branches, and leave no row where they find nothing.
        if (hasRules && Double.isFinite(get(Field.BRANCHES))) {
            values.putIfAbsent(Metric.UNCOALESCED_RULE.id(), 0.0);
            values.putIfAbsent(Metric.CONFLICTS_RULE.id(), 0.0);
        }
        return values;
    }

    private double get(String name) {
        return values.getOrDefault(name, Double.NaN);
    }

    private void derive(Metric metric, double value) {
        if (Double.isFinite(value) && Double.isNaN(get(metric.id()))) {
            values.put(metric.id(), value);
        }
    }
}
