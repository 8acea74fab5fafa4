package io.warpgauge.internal.recording;

import io.warpgauge.Measured;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.spi.Counting;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Joins counted ranges to the kernels that ran under them. */
final class CounterRows {
    private CounterRows() {}

    /**
     * Stops the counters, and returns how many ranges they counted. Each gets a number from the first one given. Nothing
     * is added if the join isn't certain.
     */
    static Measured<Integer> add(CounterPlan plan, CounterScope scope, Table kernels, long firstNumber, RowSink sink) {
        return scope.resultFor(kernels.rows()
                        .mapToObj(row -> kernels.get(row, Column.CONTEXT))
                        .collect(Collectors.toSet()))
                .flatMap(result -> {
                    try {
                        join(plan, result, kernels, firstNumber, sink);
                        return Measured.of(result.ranges().size());
                    } catch (UnavailableException e) {
                        return Measured.absent(e.getMessage());
                    }
                });
    }

    private static void join(CounterPlan plan, Counting.Result result, Table kernels, long firstNumber, RowSink sink)
            throws UnavailableException {
        List<Integer> launches = plan.perKernel() ? inOrderOfRunning(kernels) : List.of(0);
        if (launches.size() != result.ranges().size()) {
            throw new UnavailableException(
                    "the profiler counted " + Units.count(result.ranges().size(), "range", "ranges") + " where "
                            + launches.size() + " ran, so they can't be matched",
                    "Count the region, with no other thread launching.");
        }
        for (int i = 0; i < launches.size(); i++) {
            int launch = launches.get(i);
            for (Map.Entry<String, Double> metric : result.ranges().get(i).entrySet()) {
                sink.accept(new Row()
                        .reset(RowKind.COUNTER)
                        .set(Column.DEVICE, kernels.device(launch))
                        .set(Column.CORRELATION, plan.perKernel() ? kernels.correlation(launch) : Row.ABSENT)
                        .set(Column.COUNTED_RANGE, firstNumber + i)
                        .set(Column.COUNT, plan.perKernel() ? 1 : kernels.size())
                        .name(metric.getKey())
                        .setReal(Column.VALUE, metric.getValue()));
            }
        }
    }

    /** The profiler names ranges by their order alone, and may leave kernels without times. */
    private static List<Integer> inOrderOfRunning(Table kernels) throws UnavailableException {
        if (kernels.rows().anyMatch(row -> kernels.has(row, Column.GRAPH))) {
            throw new UnavailableException("counters for each kernel don't cover graphs", "Count the region.");
        }
        boolean timed = kernels.rows().allMatch(kernels::isTimed);
        if (!timed
                && kernels.rows()
                                .mapToLong(row -> kernels.get(row, Column.STREAM))
                                .distinct()
                                .count()
                        > 1) {
            throw new UnavailableException(
                    "kernels on several streams have no times under the counters, so their order is unknown",
                    "Count the region, or launch on one stream.");
        }
        return kernels.rows()
                .boxed()
                .sorted(Comparator.comparingLong(row -> timed ? kernels.start(row) : kernels.correlation(row)))
                .toList();
    }
}
