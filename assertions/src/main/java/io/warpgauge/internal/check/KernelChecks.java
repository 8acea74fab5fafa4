package io.warpgauge.internal.check;

import static java.util.Objects.requireNonNull;

import io.warpgauge.Bandwidth;
import io.warpgauge.GpuProfile;
import io.warpgauge.KernelStats;
import io.warpgauge.Measured;
import io.warpgauge.diagnosis.Diagnosis;
import io.warpgauge.diagnosis.Finding;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.internal.text.Arguments;
import io.warpgauge.internal.text.Units;
import java.time.Duration;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checks on one kernel, or on several combined. */
public final class KernelChecks {
    /** Null after a failed lookup, whose further checks have nothing to add. */
    private final @Nullable Judge judge;

    private final String label;
    private final Measured<KernelStats> kernel;

    private KernelChecks(@Nullable Judge judge, String label, Measured<KernelStats> kernel) {
        this.judge = judge;
        this.label = label;
        this.kernel = kernel;
    }

    static KernelChecks select(@Nullable Judge judge, String label, Function<GpuProfile, KernelStats> lookup) {
        Measured<KernelStats> none = Measured.absent("there is no " + label);
        if (judge == null || !judge.hasWork(label + judge.scope + " to have run")) {
            return new KernelChecks(null, label, none);
        }
        try {
            return new KernelChecks(judge, label, Measured.of(lookup.apply(judge.profile)));
        } catch (NoSuchElementException e) {
            judge.failLookup(label, e);
            return new KernelChecks(null, label, none);
        }
    }

    public Measured<KernelStats> kernel() {
        return kernel;
    }

    public void launches(Bound bound, long limit) {
        Arguments.requireNotNegative("The limit on the launch count", limit);
        check(
                new Expectation("the launch count of " + label, Quantity.COUNT, bound, (double) limit),
                stats -> Measured.of(Figure.exact((double) stats.count())));
    }

    /** The statistic is named as in "median". */
    public void time(String statistic, Function<KernelStats, Measured<Duration>> measure, Duration limit) {
        check(
                new Expectation("the " + statistic + " time of " + label, Quantity.TIME, Bound.BELOW, nanos(limit)),
                stats -> measure.apply(stats).map(time -> Figure.time(time, marginNanos())));
    }

    public void occupancy(double limit) {
        Arguments.requirePercent("The limit on occupancy", limit);
        check(
                new Expectation("the theoretical occupancy of " + label, Quantity.PERCENT, Bound.AT_LEAST, limit),
                stats -> stats.theoreticalOccupancy()
                        .map(occupancy -> Figure.exact(occupancy.percent()).with(", " + occupancy.describeLimits())));
    }

    public void estimatedOccupancy(double limit) {
        check(
                Expectation.of("the estimated achieved occupancy of " + label, Quantity.PERCENT, Bound.AT_LEAST, limit),
                stats -> stats.estimatedOccupancyPercent()
                        .map(percent -> Figure.exact(percent)
                                .with(" (an estimate from the grid's size: "
                                        + Units.decimal(stats.wavesPerSm().get()) + " waves per SM)")));
    }

    public void wavesPerSm(double limit) {
        check(
                Expectation.of("the waves per SM of " + label, Quantity.NUMBER, Bound.AT_LEAST, limit),
                stats -> stats.wavesPerSm().map(Figure::exact));
    }

    public void noFinding(Finding.Kind kind) {
        check(
                new Expectation("the number of " + kind + " findings in " + label, Quantity.COUNT, Bound.EXACTLY, 0),
                stats -> ofEveryLaunch(stats)
                        .flatMap(diagnosis -> diagnosis.finding(kind))
                        .map(found -> found.map(finding -> Figure.exact(1).with(". " + finding.evidence()))
                                .orElse(Figure.exact(0))),
                true);
    }

    public void shareOfRoof(double limit) {
        check(
                Expectation.of("the share of the roof of " + label, Quantity.PERCENT, Bound.AT_LEAST, limit),
                stats -> ofEveryLaunch(stats)
                        .flatMap(Diagnosis::roofline)
                        .flatMap(roofline -> roofline.percentOfRoof()
                                .flatMap(percent -> percent < limit && roofline.mayOmitTensorWork()
                                        ? Measured.absent("it was " + Units.percent(percent)
                                                + ", but the work of tensor cores isn't counted")
                                        : Measured.of(Figure.exact(percent)))),
                true);
    }

    private static Measured<Diagnosis> ofEveryLaunch(KernelStats kernel) {
        long counted = kernel.counters().launchCount();
        return counted == 0 || counted == kernel.count()
                ? kernel.diagnosis()
                : Measured.absent("counters cover only " + counted + " of " + kernel.count()
                        + " launches. Check the profile that diagnose returns");
    }

    public CounterChecks counters() {
        return new CounterChecks(
                judge,
                " of " + label,
                kernel.map(KernelStats::counters),
                kernel.map(KernelStats::count).orElse(0L));
    }

    /** With no bytes given, it takes those that the session declared. */
    public void bandwidth(long givenBytes, Bandwidth limit) {
        long bytesPerLaunch = givenBytes > 0
                ? givenBytes
                : kernel.flatMap(KernelStats::declaredBytes).orElse(0L);
        if (judge != null && bytesPerLaunch == 0) {
            throw new IllegalStateException(
                    "Call movingBytesPerLaunch before hasBandwidthAtLeast, or GpuSession.declareTraffic before measuring: a trace doesn't show what a kernel reads and writes");
        }
        check(atLeast("the bandwidth of " + label, limit), stats -> {
            Measured<Bandwidth> rate = stats.bandwidth(bytesPerLaunch);
            String remark = " (" + (limit.isPercentOfPeak() ? rate + ", " : "") + "moving "
                    + Units.bytes(bytesPerLaunch) + " a launch)";
            return (limit.isPercentOfPeak()
                            ? stats.percentOfPeakBandwidth(bytesPerLaunch)
                            : rate.map(Bandwidth::toBytesPerSecond))
                    .map(value -> Figure.rate(value, stats.totalTime().get(), marginNanos())
                            .with(remark));
        });
    }

    private void check(Expectation expectation, Function<KernelStats, Measured<Figure>> measure) {
        check(expectation, measure, false);
    }

    private void check(Expectation expectation, Function<KernelStats, Measured<Figure>> measure, boolean isOfCounters) {
        if (judge != null) {
            KernelStats stats = kernel.get();
            GpuProfile profile = judge.profile;
            judge.judge(
                    expectation,
                    () -> measure.apply(stats),
                    stats.unfinishedCount(),
                    () -> Stream.concat(
                                    TextReport.kernels(List.of(stats), 1).stream(),
                                    (expectation.quantity() == Quantity.COUNT && !isOfCounters
                                                    ? Explanations.launches(profile, stats)
                                                    : Explanations.kernel(profile, stats))
                                            .stream())
                            .toList());
        }
    }

    private long marginNanos() {
        return requireNonNull(judge).marginNanos();
    }

    static Expectation atLeast(String subject, Bandwidth limit) {
        return limit.isPercentOfPeak()
                ? new Expectation(subject, Quantity.SHARE_OF_PEAK, Bound.AT_LEAST, limit.toPercentOfPeak())
                : new Expectation(subject, Quantity.RATE, Bound.AT_LEAST, limit.toBytesPerSecond());
    }

    static double nanos(Duration limit) {
        if (limit.isNegative()) {
            throw new IllegalArgumentException("A limit on time must not be negative, but was " + limit);
        }
        return limit.toSeconds() * 1e9 + limit.toNanosPart();
    }
}
