package io.warpgauge.internal.baseline;

import io.warpgauge.internal.figures.KernelResources;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A baseline's runs as its file has them. The names and order of the components are the released format. Each entry names
 * its run, so that adding a run only adds lines.
 */
record StoredBaseline(
        String format,
        int version,
        String test,
        String gpu,
        String detail,
        boolean perOperation,
        List<Run> runs,
        List<Count> counts,
        List<Total> totals,
        List<Kernel> kernels,
        List<Resource> resources) {
    static final String FORMAT = "warpgauge-baseline";
    static final int VERSION = 2;

    record Run(String driver, Amount tickNanos, Amount repeats, List<String> conditions) {}

    record Often(Amount mean, Amount spread, Amount median) {
        static Often of(Baseline.Count count) {
            return new Often(Amount.count(count.mean()), Amount.spread(count.spread()), Amount.count(count.median()));
        }

        Baseline.Count toCount() {
            return new Baseline.Count(mean.value(), spread.value(), median.value());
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

    record Count(int run, String of, Often count) {}

    record Resource(int run, KernelResources kernel) {}

    record Total(int run, String of, Time mean, Time typical) {}

    record Kernel(
            int run,
            String name,
            String shape,
            Often launches,
            Amount totalNanos,
            Time mean,
            Time typical,
            List<Amount> stretchNanos) {}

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
                new ArrayList<>());
        runs.forEach(stored::add);
        return stored;
    }

    private void add(Baseline baseline) {
        int run = runs.size();
        Baseline.Source source = baseline.source();
        runs.add(new Run(
                source.driver(),
                Amount.count((double) source.tickNanos()),
                Amount.count(baseline.repeats()),
                source.conditions()));
        baseline.counts().forEach((of, count) -> counts.add(new Count(run, of, Often.of(count))));
        baseline.resources().forEach(kernel -> resources.add(new Resource(run, kernel)));
        baseline.totals()
                .forEach(
                        (of, total) -> totals.add(new Total(run, of, Time.of(total.mean()), Time.of(total.typical()))));
        baseline.kernels()
                .forEach(kernel -> kernels.add(new Kernel(
                        run,
                        kernel.name(),
                        kernel.shape(),
                        Often.of(kernel.launches()),
                        Amount.time(kernel.totalNanos()),
                        Time.of(kernel.launch().mean()),
                        Time.of(kernel.launch().typical()),
                        kernel.stretchNanos().stream().map(Amount::time).toList())));
    }

    /** Returns whether there is a run, and every entry names one. */
    boolean isWhole() {
        return !runs.isEmpty()
                && Stream.of(
                                counts.stream().map(Count::run),
                                totals.stream().map(Total::run),
                                kernels.stream().map(Kernel::run),
                                resources.stream().map(Resource::run))
                        .flatMap(numbers -> numbers)
                        .allMatch(run -> run >= 0 && run < runs.size());
    }

    List<Baseline> toRuns() {
        List<Baseline> all = runs.stream()
                .map(run -> new Baseline(
                        new Baseline.Source(
                                test,
                                gpu,
                                run.driver,
                                detail,
                                Math.round(run.tickNanos.value()),
                                perOperation,
                                run.conditions,
                                false),
                        (int) run.repeats.value(),
                        new ArrayList<>(),
                        new LinkedHashMap<>(),
                        new TreeMap<>(),
                        new ArrayList<>(),
                        false))
                .toList();
        counts.forEach(count -> all.get(count.run).counts().put(count.of, count.count.toCount()));
        totals.forEach(total -> all.get(total.run)
                .totals()
                .put(total.of, new Baseline.Total(total.mean.toEstimate(), total.typical.toEstimate())));
        kernels.forEach(kernel -> all.get(kernel.run)
                .kernels()
                .add(new Baseline.Kernel(
                        kernel.name,
                        kernel.shape,
                        kernel.launches.toCount(),
                        kernel.totalNanos.value(),
                        new Baseline.Total(kernel.mean.toEstimate(), kernel.typical.toEstimate()),
                        kernel.stretchNanos.stream().map(Amount::value).toList())));
        resources.forEach(resource -> all.get(resource.run).resources().add(resource.kernel));
        return all;
    }
}
