package io.warpgauge.internal.check;

import io.warpgauge.Measured;
import io.warpgauge.internal.figures.Caveats;
import io.warpgauge.internal.report.DeviceReport;
import io.warpgauge.internal.sensors.Sensors;
import io.warpgauge.telemetry.SensorStats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The checks on the sensors of each device that did work in a profile, or on a tracker's statistics. */
public final class SensorChecks {
    private final List<SensorStats> devices;
    private final @Nullable Judge judge;
    private final Outcomes outcomes;

    /** With no judge, the statistics are a tracker's. With no device either, there is nothing to check. */
    SensorChecks(List<SensorStats> devices, @Nullable Judge judge, Outcomes outcomes) {
        this.devices = devices;
        this.judge = judge;
        this.outcomes = outcomes;
    }

    public static SensorChecks of(SensorStats stats, Outcomes outcomes) {
        return new SensorChecks(List.of(stats), null, outcomes);
    }

    public List<SensorStats> devices() {
        return devices;
    }

    public void check(Expectation expectation, Function<SensorStats, Measured<? extends Number>> figure) {
        forEachDevice(expectation::describe, stats -> figure.apply(stats).map(Number::doubleValue), (stats, value) -> {
            if (!expectation.bound().holds(value, expectation.limit())) {
                outcomes.miss(expectation, scopeOf(stats), Figure.exact(value), rows(stats));
            }
        });
    }

    public void notThrottled() {
        UnaryOperator<String> wantedIn = scope -> "no throttling" + scope;
        forEachDevice(wantedIn, SensorStats::throttleReasons, (stats, reasons) -> {
            if (!reasons.isEmpty()) {
                outcomes.fail(wantedIn.apply(scopeOf(stats)), "there was: " + Sensors.describe(reasons), rows(stats));
            }
        });
    }

    private <T> void forEachDevice(
            UnaryOperator<String> wantedIn,
            Function<SensorStats, Measured<T>> figure,
            BiConsumer<SensorStats, T> check) {
        if (judge != null && !judge.hasWork(wantedIn.apply(judge.scope))) {
            return;
        }
        // A device that can't be checked may end the test as skipped, which must not hide another's failure.
        List<SensorStats> knownFirst = devices.stream()
                .sorted(Comparator.comparing(stats -> !figure.apply(stats).isPresent()))
                .toList();
        for (SensorStats stats : knownFirst) {
            Measured<T> found = figure.apply(stats);
            if (found.isPresent()) {
                check.accept(stats, found.get());
            } else {
                outcomes.unchecked(
                        judge == null ? null : judge.profile, wantedIn.apply(scopeOf(stats)), found.reason());
            }
        }
    }

    private String scopeOf(SensorStats stats) {
        return (judge == null ? "" : judge.rangeScope) + " on device " + stats.deviceId();
    }

    private List<String> rows(SensorStats stats) {
        List<String> lines = new ArrayList<>(DeviceReport.sensors(stats));
        Caveats.conditions(stats).forEach(condition -> lines.add("Warning: " + condition));
        return judge == null ? lines : judge.afterDevices(lines);
    }
}
