package io.warpgauge.internal.baseline;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A baseline as a file of the first format has it: one run, with typical times and median counts. It is only read. */
record StoredVersion1(
        String test,
        String gpu,
        String driver,
        String detail,
        Amount tickNanos,
        boolean perOperation,
        List<String> conditions,
        List<Count> counts,
        List<Total> totals,
        List<Kernel> kernels) {
    record Count(String of, Amount count) {}

    record Total(String of, Amount nanos, Amount errorNanos, Amount degreesOfFreedom, boolean flat) {}

    record Kernel(
            String name,
            String shape,
            Amount launches,
            Amount nanos,
            Amount errorNanos,
            Amount degreesOfFreedom,
            boolean flat,
            Amount totalNanos) {}

    Baseline toBaseline() {
        Map<String, Baseline.Count> countsByName = new TreeMap<>();
        counts.forEach(count -> countsByName.put(count.of, Baseline.Count.exactly(count.count.value())));
        Map<String, Baseline.Total> totalsByName = new LinkedHashMap<>();
        totals.forEach(total ->
                totalsByName.put(total.of, time(total.nanos, total.errorNanos, total.degreesOfFreedom, total.flat)));
        return new Baseline(
                new Baseline.Source(
                        test,
                        gpu,
                        driver,
                        detail,
                        Math.round(tickNanos.value()),
                        perOperation,
                        conditions,
                        false,
                        false,
                        false),
                0,
                kernels.stream()
                        .map(kernel -> new Baseline.Kernel(
                                kernel.name,
                                kernel.shape,
                                Baseline.Count.exactly(kernel.launches.value()),
                                kernel.totalNanos.value(),
                                time(kernel.nanos, kernel.errorNanos, kernel.degreesOfFreedom, kernel.flat),
                                List.of()))
                        .toList(),
                totalsByName,
                countsByName,
                List.of(),
                KernelCounts.NONE,
                Map.of(),
                true);
    }

    private static Baseline.Total time(Amount nanos, Amount errorNanos, Amount degreesOfFreedom, boolean flat) {
        return Baseline.Total.of(new StoredBaseline.Time(nanos, errorNanos, degreesOfFreedom, flat).toEstimate());
    }
}
