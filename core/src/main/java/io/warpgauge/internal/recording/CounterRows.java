package io.warpgauge.internal.recording;

import io.warpgauge.Measured;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.counters.Readings;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.spi.Counting;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.CallKind;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Joins counted ranges to the kernels that ran under them. */
public final class CounterRows {
    /** The values of one row of kernels, or of a region. */
    record Counted(int launch, Map<String, Double> values) {}

    private CounterRows() {}

    /** Stops the counters, and returns their ranges in order, if it is certain which of these kernels each is. */
    static Measured<List<Counted>> match(CounterPlan plan, CounterScope scope, Table kernels, Table calls) {
        return match(plan, scope, kernels, calls, false);
    }

    private static Measured<List<Counted>> match(
            CounterPlan plan, CounterScope scope, Table kernels, Table calls, boolean firstWillDo) {
        return scope.resultFor(kernels.rows()
                        .mapToObj(row -> kernels.get(row, Column.CONTEXT))
                        .collect(Collectors.toSet()))
                .flatMap(result -> {
                    try {
                        return Measured.of(join(plan, result, kernels, calls, firstWillDo));
                    } catch (UnavailableException e) {
                        return Measured.absent(e.getMessage());
                    }
                });
    }

    private static List<Counted> join(
            CounterPlan plan, Counting.Result result, Table kernels, Table calls, boolean firstWillDo)
            throws UnavailableException {
        if (result.dropped() > 0 && !firstWillDo) {
            throw new UnavailableException(
                    Units.count(result.dropped(), "range was", "ranges were") + " dropped, past the room for "
                            + Units.count(plan.mostRanges()),
                    "Count fewer launches at a time.");
        }
        List<Integer> launches = plan.perKernel() ? inOrderOfRunning(kernels, calls) : List.of(0);
        int counted = result.ranges().size();
        if (result.dropped() > 0 ? launches.size() < counted : launches.size() != counted) {
            throw new UnavailableException(
                    "the profiler counted " + Units.count(counted, "range", "ranges") + " where " + launches.size()
                            + " ran, so they can't be matched",
                    "Count the region, with no other thread launching.");
        }
        return IntStream.range(0, counted)
                .mapToObj(i -> new Counted(launches.get(i), result.ranges().get(i)))
                .toList();
    }

    /** Stops the counters, and returns each kernel's mean launch, over as many whole operations as there was room for. */
    public static Measured<Map<String, Readings>> meanLaunches(
            CounterPlan plan, CounterScope scope, Table kernels, long launchesInAnOperation) {
        return match(plan, scope, kernels, new Table(RowKind.API_CALL), true).map(all -> {
            boolean isCut =
                    all.size() < kernels.size() && launchesInAnOperation > 0 && launchesInAnOperation <= all.size();
            return all.stream()
                    .limit(isCut ? all.size() - all.size() % launchesInAnOperation : all.size())
                    .collect(Collectors.groupingBy(
                            each -> kernels.name(each.launch),
                            TreeMap::new,
                            Collectors.mapping(
                                    each -> Readings.named(1, each.values),
                                    Collectors.collectingAndThen(
                                            Collectors.toList(),
                                            launches ->
                                                    Readings.together(launches).perLaunch()))));
        });
    }

    static void add(Counted counted, boolean perKernel, Table kernels, long number, RowSink sink) {
        Row row = new Row()
                .reset(RowKind.COUNTER)
                .set(Column.DEVICE, kernels.device(counted.launch))
                .set(Column.CORRELATION, perKernel ? kernels.correlation(counted.launch) : Row.ABSENT)
                .set(Column.COUNTED_RANGE, number)
                .set(Column.COUNT, perKernel ? 1 : kernels.size());
        counted.values.forEach((name, value) -> {
            if (Double.isFinite(value)
                    || Metric.named(name)
                            .filter(metric -> metric.isIn(Metric.Use.WHERE_PRESENT))
                            .isEmpty()) {
                sink.accept(row.name(name).setReal(Column.VALUE, value));
            }
        });
    }

    /** The profiler names ranges by their order alone, and may leave kernels without times. It waits for each, so one thread's run in the order of its calls. */
    private static List<Integer> inOrderOfRunning(Table kernels, Table calls) throws UnavailableException {
        if (kernels.rows().anyMatch(row -> kernels.has(row, Column.GRAPH))) {
            throw new UnavailableException("counters for each kernel don't cover graphs", "Count the region.");
        }
        boolean timed = kernels.rows().allMatch(kernels::isTimed);
        long threads = calls.rows()
                .filter(row -> CallKind.of(calls, row) == CallKind.LAUNCH)
                .mapToLong(row -> calls.get(row, Column.THREAD))
                .distinct()
                .count();
        if (!timed
                && threads != 1
                && kernels.rows()
                                .mapToLong(row -> kernels.get(row, Column.STREAM))
                                .distinct()
                                .count()
                        > 1) {
            throw new UnavailableException(
                    "kernels on several streams have no times under the counters, so their order is unknown",
                    "Count the region, or launch from one thread with warpgauge.detail=full.");
        }
        return kernels.rows()
                .boxed()
                .sorted(Comparator.comparingLong(row -> timed ? kernels.start(row) : kernels.correlation(row)))
                .toList();
    }
}
