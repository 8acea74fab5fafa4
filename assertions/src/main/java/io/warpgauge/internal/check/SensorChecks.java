package io.warpgauge.internal.check;

import io.warpgauge.Measured;
import io.warpgauge.internal.figures.Caveats;
import io.warpgauge.internal.report.DeviceReport;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.internal.sensors.Sensors;
import io.warpgauge.telemetry.SensorStats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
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
        forEachDevice(
                expectation::describe,
                stats -> figure.apply(stats)
                        .map(Number::doubleValue)
                        .map(value -> expectation.bound().holds(value, expectation.limit())
                                ? ""
                                : "it was " + expectation.quantity().formatApartFrom(value, expectation.limit())));
    }

    public void notThrottled() {
        forEachDevice(
                scope -> "no throttling" + scope,
                stats -> stats.throttleReasons()
                        .map(reasons -> reasons.isEmpty() ? "" : "there was: " + Sensors.describe(reasons)));
    }

    /**
     * Judges each device.
     *
     * @param complaint gives what is wrong, or an empty text
     */
    private void forEachDevice(UnaryOperator<String> wantedIn, Function<SensorStats, Measured<String>> complaint) {
        String scope = judge == null ? "" : judge.scope.replaceAll(" on device \\d+$", "");
        if (judge != null && !judge.hasWork(wantedIn.apply(judge.scope))) {
            return;
        }
        // A device that can't be checked may end the test as skipped, which must not hide another's failure.
        List<SensorStats> knownFirst = devices.stream()
                .sorted(Comparator.comparing(stats -> !complaint.apply(stats).isPresent()))
                .toList();
        for (SensorStats stats : knownFirst) {
            String wanted = wantedIn.apply(scope + " on device " + stats.deviceId());
            Measured<String> found = complaint.apply(stats);
            if (!found.isPresent()) {
                outcomes.unchecked(judge == null ? null : judge.profile, "for " + wanted, found.reason());
            } else if (!found.get().isEmpty()) {
                List<String> lines = new ArrayList<>(judge == null ? List.of() : TextReport.devices(judge.profile));
                lines.addAll(DeviceReport.sensors(stats));
                Caveats.conditions(stats).forEach(condition -> lines.add("Warning: " + condition));
                outcomes.fail(wanted, found.get(), lines);
            }
        }
    }
}
