package io.warpgauge.internal.jmh;

import static java.util.Objects.requireNonNull;

import io.warpgauge.Measured;
import io.warpgauge.internal.baseline.KernelCounts;
import io.warpgauge.internal.counters.Readings;
import io.warpgauge.internal.recording.CounterRows;
import io.warpgauge.internal.recording.CounterScope;
import io.warpgauge.internal.recording.Window;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The warm-up iteration in which each kernel is counted for a baseline, so that the measured ones keep their times. It is the second, since
 * the first runs the trial's fixtures, which make the context.
 */
final class CountedWarmUp {
    static final int ITERATION = 2;

    private static final CounterPlan PLAN = CounterPlan.ofCounts(16_384);
    private static final String METRIC = "counted ";
    private static final String REASON = "uncounted";

    /** Records arrive only roughly in order, so more are kept than are counted. */
    private final RowStore kernels = new RowStore(4L * PLAN.mostRanges());

    private final AtomicLong launches = new AtomicLong();
    private final Set<String> names = ConcurrentHashMap.newKeySet();
    private @Nullable CounterScope scope;

    void accept(Row row) {
        if (row.kind() == RowKind.KERNEL) {
            launches.incrementAndGet();
            kernels.accept(row);
            names.add(row.name());
        }
    }

    void begin(Window window) {
        scope = window.count(PLAN);
    }

    /** Returns what the fork tells the host, once the window has closed. */
    Map<String, String> result(double operations) {
        long inAnOperation = operations > 0 ? Math.round((double) launches.get() / operations) : 0;
        Measured<Map<String, Readings>> means = CounterRows.meanLaunches(
                        PLAN,
                        requireNonNull(scope),
                        kernels.take().getOrDefault(RowKind.KERNEL, new Table(RowKind.KERNEL)),
                        inAnOperation)
                .flatMap(all ->
                        inAnOperation <= PLAN.mostRanges() && all.keySet().containsAll(names)
                                ? Measured.of(all)
                                : Measured.absent("only an iteration's first " + Units.count(PLAN.mostRanges())
                                        + " launches are counted, and they are not all of its work"));
        Map<String, String> told = new HashMap<>(Map.of(REASON, means.reason()));
        means.orElse(Map.of())
                .forEach((kernel, readings) -> readings.byName()
                        .forEach((metric, value) -> told.put(METRIC + metric + " " + kernel, String.valueOf(value))));
        return told;
    }

    /** In the host: returns the counts among what a fork told. */
    static KernelCounts in(Map<String, String> told) {
        Map<String, Map<String, Double>> values = new HashMap<>();
        told.forEach((key, value) -> {
            if (key.startsWith(METRIC)) {
                String[] parts = key.split(" ", 3);
                values.computeIfAbsent(parts[2], kernel -> new HashMap<>()).put(parts[1], Double.valueOf(value));
            }
        });
        Map<String, Readings> byKernel = new TreeMap<>();
        values.forEach((kernel, metrics) -> byKernel.put(kernel, Readings.named(1, metrics)));
        return new KernelCounts(
                byKernel,
                told.getOrDefault(REASON, "they are taken in the second warm-up iteration, so give it at least two"));
    }
}
