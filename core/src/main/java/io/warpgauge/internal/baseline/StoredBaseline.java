package io.warpgauge.internal.baseline;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.counters.Readings;
import io.warpgauge.internal.figures.Estimate;
import io.warpgauge.internal.figures.KernelResources;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A baseline's runs as its file has them. The names and order of the components are the released format. Each entry names
 * its run, and its part unless it is of the whole, so that adding a run only adds lines.
 */
record StoredBaseline(
        String format,
        int version,
        String test,
        String gpu,
        String detail,
        boolean perOperation,
        List<Run> runs,
        List<Part> parts,
        List<Count> counts,
        List<Total> totals,
        List<Kernel> kernels,
        List<Resource> resources,
        List<Counters> counters) {
    static final String FORMAT = "warpgauge-baseline";
    static final int VERSION = 3;

    record Run(
            String driver,
            Amount tickNanos,
            Amount repeats,
            List<String> conditions,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean stacks) {}

    record Part(int run, String name, Amount repeats) {}

    record Often(Amount mean, Amount spread, Amount median, Amount least) {
        static Often of(Baseline.Count count) {
            return new Often(
                    Amount.count(count.mean()),
                    Amount.spread(count.spread()),
                    Amount.count(count.median()),
                    Amount.count(count.least()));
        }

        Baseline.Count toCount() {
            return new Baseline.Count(mean.value(), spread.value(), median.value(), least.value());
        }
    }

    record Time(Amount nanos, Amount errorNanos, Amount degreesOfFreedom, boolean flat) {
        static Time of(Estimate time) {
            return new Time(
                    Amount.time(time.nanos()),
                    Amount.spread(time.errorNanos()),
                    Amount.spread(time.degreesOfFreedom()),
                    time.flat());
        }

        Estimate toEstimate() {
            return new Estimate(nanos.value(), errorNanos.value(), Math.max(1, degreesOfFreedom.value()), flat);
        }
    }

    /** What the entries of all five lists begin with. */
    interface Entry {
        int run();

        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        String part();
    }

    record Count(int run, String part, String of, Often count) implements Entry {}

    record Resource(int run, String part, KernelResources kernel) implements Entry {}

    record Counters(int run, String part, String kernel, Amount launches, Map<String, Amount> metrics)
            implements Entry {}

    record Total(int run, String part, String of, Time mean, Time typical) implements Entry {}

    record Kernel(
            int run,
            String part,
            String name,
            String shape,
            Often launches,
            Amount totalNanos,
            Time mean,
            Time typical,
            List<Amount> stretchNanos)
            implements Entry {}

    static StoredBaseline of(List<Baseline> runs) {
        Baseline.Source last = runs.get(runs.size() - 1).source();
        StoredBaseline stored = new StoredBaseline(
                FORMAT,
                VERSION,
                last.test(),
                last.gpu(),
                last.detail(),
                last.perOperation(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
        runs.forEach(stored::add);
        return stored;
    }

    static Baseline rounded(Baseline run) {
        return of(List.of(run)).toRuns(each -> run.source()).get(0);
    }

    private void add(Baseline baseline) {
        int run = runs.size();
        Baseline.Source source = baseline.source();
        runs.add(new Run(
                source.driver(),
                Amount.count((double) source.tickNanos()),
                Amount.count(baseline.repeats()),
                source.conditions(),
                source.stacks()));
        addEntries(run, "", baseline);
        baseline.parts().forEach((name, part) -> {
            parts.add(new Part(run, name, Amount.count(part.repeats())));
            addEntries(run, name, part);
        });
    }

    private void addEntries(int run, String part, Baseline baseline) {
        baseline.counts().forEach((of, count) -> counts.add(new Count(run, part, of, Often.of(count))));
        baseline.counted().byKernel().forEach((kernel, readings) -> {
            Map<String, Amount> metrics = new LinkedHashMap<>();
            readings.values()
                    .forEach((metric, value) -> metrics.put(
                            metric.id(), Metric.gated().contains(metric) ? Amount.count(value) : Amount.time(value)));
            counters.add(new Counters(run, part, kernel, Amount.count((double) readings.launches()), metrics));
        });
        baseline.resources().forEach(kernel -> resources.add(new Resource(run, part, kernel)));
        baseline.totals()
                .forEach((of, total) ->
                        totals.add(new Total(run, part, of, Time.of(total.mean()), Time.of(total.typical()))));
        baseline.kernels()
                .forEach(kernel -> kernels.add(new Kernel(
                        run,
                        part,
                        kernel.name(),
                        kernel.shape(),
                        Often.of(kernel.launches()),
                        Amount.time(kernel.totalNanos()),
                        Time.of(kernel.launch().mean()),
                        Time.of(kernel.launch().typical()),
                        kernel.stretchNanos().stream().map(Amount::time).toList())));
    }

    /** Gives a file's JSON what it may leave out: the part of an entry of the whole, and all that version 2 lacks. */
    static void complete(ObjectNode json) {
        boolean isVersion2 = json.path("version").asLong() == 2;
        if (isVersion2) {
            json.putArray("parts");
        }
        json.putIfAbsent("counters", json.arrayNode());
        for (JsonNode run : json.path("runs")) {
            if (run instanceof ObjectNode object) {
                object.putIfAbsent("stacks", object.booleanNode(false));
            }
        }

        for (String list : List.of("counts", "totals", "kernels", "resources", "counters")) {
            for (JsonNode entry : json.path(list)) {
                if (entry instanceof ObjectNode object) {
                    object.putIfAbsent("part", object.textNode(""));
                }
                if (entry.path("kernel") instanceof ObjectNode kernel) {
                    kernel.putIfAbsent("code", kernel.textNode(KernelResources.Code.UNKNOWN.name()));
                    kernel.putIfAbsent("ptx", kernel.numberNode(0));
                }
                if (isVersion2
                        && entry.path(list.equals("counts") ? "count" : "launches") instanceof ObjectNode often) {
                    often.put(
                            "least",
                            often.path("spread").asDouble() == 0
                                    ? often.path("mean").asDouble()
                                    : 0);
                }
            }
        }
    }

    /** Returns whether there is a run, and every entry names a run and a part that there is. */
    boolean isWhole() {
        Set<List<Object>> named =
                parts.stream().map(part -> List.<Object>of(part.run, part.name)).collect(Collectors.toSet());
        return !runs.isEmpty()
                && counters.stream().allMatch(entry -> entry.launches.value() >= 1)
                && parts.stream().allMatch(part -> hasRun(part.run) && !part.name.isEmpty())
                && Stream.of(counts, totals, kernels, resources, counters)
                        .<Entry>flatMap(List::stream)
                        .allMatch(entry -> entry.part().isEmpty()
                                ? hasRun(entry.run())
                                : named.contains(List.<Object>of(entry.run(), entry.part())));
    }

    private boolean hasRun(int run) {
        return run >= 0 && run < runs.size();
    }

    List<Baseline> toRuns() {
        return toRuns(run -> new Baseline.Source(
                test,
                gpu,
                run.driver,
                detail,
                Math.round(run.tickNanos.value()),
                perOperation,
                run.conditions,
                false,
                false,
                run.stacks));
    }

    private List<Baseline> toRuns(Function<Run, Baseline.Source> source) {
        List<Baseline> all =
                runs.stream().map(run -> empty(source.apply(run), run.repeats)).toList();
        parts.forEach(part ->
                all.get(part.run).parts().put(part.name, empty(all.get(part.run).source(), part.repeats)));
        Function<Entry, Baseline> owner =
                entry -> all.get(entry.run()).parts().getOrDefault(entry.part(), all.get(entry.run()));

        counts.forEach(count -> owner.apply(count).counts().put(count.of, count.count.toCount()));
        totals.forEach(total -> owner.apply(total)
                .totals()
                .put(total.of, new Baseline.Total(total.mean.toEstimate(), total.typical.toEstimate())));
        kernels.forEach(kernel -> owner.apply(kernel)
                .kernels()
                .add(new Baseline.Kernel(
                        kernel.name,
                        kernel.shape,
                        kernel.launches.toCount(),
                        kernel.totalNanos.value(),
                        new Baseline.Total(kernel.mean.toEstimate(), kernel.typical.toEstimate()),
                        kernel.stretchNanos.stream().map(Amount::value).toList())));
        counters.forEach(entry -> owner.apply(entry)
                .counted()
                .byKernel()
                .put(
                        entry.kernel,
                        Readings.named(
                                Math.round(entry.launches.value()),
                                entry.metrics.entrySet().stream()
                                        .collect(Collectors.toMap(
                                                Map.Entry::getKey,
                                                metric -> metric.getValue().value())))));
        resources.forEach(resource -> owner.apply(resource).resources().add(resource.kernel));
        return all;
    }

    private static Baseline empty(Baseline.Source source, Amount repeats) {
        return new Baseline(
                source,
                (int) repeats.value(),
                new ArrayList<>(),
                new LinkedHashMap<>(),
                new TreeMap<>(),
                new ArrayList<>(),
                new KernelCounts(new TreeMap<>(), ""),
                new LinkedHashMap<>(),
                false);
    }
}
