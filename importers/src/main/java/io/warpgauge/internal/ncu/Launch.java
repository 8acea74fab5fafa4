package io.warpgauge.internal.ncu;

import io.warpgauge.internal.counters.Metric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

    private static final String SCHEDULER_HERTZ = "smsp__cycles_elapsed.avg.per_second";

    private record Ambiguous(String name, char mark, Numbers numbers) {}

    final long id;
    final String kernel;
    final String device;
    final String context;
    final String stream;
    final String capability;
    final String grid;
    final String block;
    String deviceName = "";
    private final Values values;
    private final List<Ambiguous> ambiguous = new ArrayList<>(0);
    private boolean hasRules;

    Launch(UnaryOperator<String> cell, Values values) {
        this.values = values;
        id = Long.parseLong(cell.apply("ID"));
        kernel = cell.apply("Kernel Name");
        device = cell.apply("Device");
        context = cell.apply("Context");
        stream = cell.apply("Stream");
        capability = cell.apply("CC");
        grid = cell.apply("Grid Size");
        block = cell.apply("Block Size");
    }

    boolean isSettled() {
        return ambiguous.stream().allMatch(each -> each.numbers.isSettled());
    }

    void add(Field field, String text) {
        Numbers numbers = field.numbers();
        if (field.place() < 0) {
            deviceName = field.name().equals(Devices.NAME) ? text : deviceName;
        } else if (values.add(field.place(), field.factor() * numbers.parse(text, field.isLocal()))
                && numbers.mayBeFraction()) {
            ambiguous.add(new Ambiguous(field.name(), numbers.ambiguousMark, numbers));
        }
    }

    /** A rule that crashed says nothing either way. */
    void addRule(String rule, String type) {
        hasRules |= !rule.isEmpty();
        Metric outcome = RULES.get(rule);
        if (outcome != null) {
            double found = type.equals("ERR") ? Double.NaN : type.equals("WRN") || type.equals("OPT") ? 1 : 0;
            values.put(outcome.id(), values.has(outcome.id()) ? Math.max(found, values.get(outcome.id())) : found);
        }
    }

    /** Returns every metric by NVIDIA's name, with the known ones that follow from others. */
    Values metrics() {
        ambiguous.stream()
                .filter(each -> each.numbers.isDecimal(each.mark))
                .forEach(each -> values.put(each.name, values.get(each.name) / 1000));
        for (Metric metric : WITH_OTHER_NAMES) {
            metric.otherNames().forEach(other -> derive(metric, get(other)));
        }
        double seconds = get(Metric.DURATION.id()) / 1e9;
        derive(Metric.DRAM_BYTES, get("dram__bytes_read.sum") + get("dram__bytes_write.sum"));
        derive(Metric.DRAM_BYTES, Math.rint(get(Field.DRAM_RATE) * seconds));
        double cycles = seconds * get(values.has(SCHEDULER_HERTZ) ? SCHEDULER_HERTZ : Metric.SM_HERTZ.id());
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
            Stream.of(Metric.UNCOALESCED_RULE.id(), Metric.CONFLICTS_RULE.id())
                    .filter(rule -> !values.has(rule))
                    .forEach(rule -> values.put(rule, 0));
        }
        return values;
    }

    private double get(String name) {
        return values.get(name);
    }

    private void derive(Metric metric, double value) {
        if (Double.isFinite(value) && Double.isNaN(get(metric.id()))) {
            values.put(metric.id(), value);
        }
    }
}
