package io.warpgauge.internal.check;

import io.warpgauge.CounterStats;
import io.warpgauge.Measured;
import io.warpgauge.internal.report.KernelReport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The checks on the hardware counters of a profile or of a kernel. */
public final class CounterChecks {
    /** Null after a failed lookup, whose further checks have nothing to add. */
    private final @Nullable Judge judge;

    private final String of;
    private final Measured<CounterStats> counters;
    private final long launches;

    /** The words name what was counted, as in " of kernel saxpy". */
    CounterChecks(@Nullable Judge judge, String of, Measured<CounterStats> counters, long launches) {
        this.judge = judge;
        this.of = of;
        this.counters = counters;
        this.launches = launches;
    }

    public Measured<CounterStats> counters() {
        return counters;
    }

    public void check(Expectation expectation, Function<CounterStats, Measured<? extends Number>> figure) {
        if (judge == null) {
            return;
        }
        CounterStats stats = counters.get();
        judge.judge(
                new Expectation(
                        expectation.subject() + of, expectation.quantity(), expectation.bound(), expectation.limit()),
                () -> figure.apply(stats)
                        .flatMap(value -> stats.launchCount() < launches
                                ? Measured.absent("counters cover only " + stats.launchCount() + " of " + launches
                                        + " launches. Check the profile that diagnose or measureCounters returns")
                                : Measured.of(Figure.exact(value.doubleValue()))),
                0,
                () -> KernelReport.counters(stats));
    }
}
