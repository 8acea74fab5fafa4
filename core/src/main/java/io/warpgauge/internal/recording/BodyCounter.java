package io.warpgauge.internal.recording;

import io.warpgauge.Measured;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.store.Table;
import java.util.List;
import java.util.Set;

/**
 * Counts each kernel of a test whose body runs only once. Its launches take their durations from the counters, which is as Nsight Compute
 * times them.
 */
final class BodyCounter {
    private static final CounterPlan PLAN = CounterPlan.ofCounts(16_384);
    private static final String SERIAL = "hardware counters were on, which run kernels one at a time";

    private final Timeline timeline;
    private final CounterScope scope;
    private final RowStore.Mark mark;
    private final long startNanos;

    /** It must follow a full edge or the opening. */
    BodyCounter(Timeline timeline) {
        this.timeline = timeline;
        scope = timeline.window.count(PLAN, false);
        if (scope.isRunning()) {
            timeline.tap.hold(Set.of(RowKind.KERNEL));
        }
        mark = timeline.rows.mark();
        startNanos = timeline.window.resume();
    }

    String refusal() {
        return scope.refusal();
    }

    /** Waits for the GPU. An edge and {@link #settle} must follow. */
    void end() {
        scope.end();
    }

    void settle(Cut cut) {
        timeline.tap.hold(Set.of());
        Table kernels = Table.in(timeline.tap.take(), RowKind.KERNEL);
        Measured<List<CounterRows.Counted>> matched = CounterRows.match(
                        PLAN, scope, kernels, Table.in(timeline.rows.copySince(mark), RowKind.API_CALL))
                .flatMap(all -> all.stream().allMatch(each -> durationOf(each) > 0)
                        ? Measured.of(all)
                        : Measured.absent("the GPU gave no value for " + Metric.DURATION.id()));
        Row row = new Row();
        if (timeline.tap.hasOverflowed()) {
            cut.losses.add(Loss.unknown("this JVM's heap had no room for all the counted launches"));
        }
        if (matched.isPresent()) {
            long endNanos = startNanos;
            for (CounterRows.Counted each : matched.get()) {
                long from = Math.max(endNanos, kernels.start(each.launch()));
                endNanos = from + durationOf(each);
                timeline.rows.accept(kernels.load(each.launch(), row).span(from, endNanos));
                CounterRows.add(each, true, kernels, timeline.countedRanges++, timeline.rows);
            }
            cut.missing.put(Capability.TIMELINE, SERIAL);
        } else if (kernels.size() > 0) {
            kernels.rows().forEach(launch -> timeline.rows.accept(kernels.load(launch, row)));
            cut.missing.put(Capability.COUNTERS, matched.reason());
            // A skip would leave times, launches and memory unchecked too.
            cut.missing.put(Capability.TIMING, SERIAL);
            cut.losses.add(Loss.unknown("kernels that ran under hardware counters have no durations, as "
                    + matched.reason().replaceFirst("(?s)\\. .*", "")
                    + ". Run such work in GpuSession.repeat, or before the test"));
        }
    }

    private static long durationOf(CounterRows.Counted launch) {
        return Math.round(launch.values().getOrDefault(Metric.DURATION.id(), Double.NaN));
    }
}
