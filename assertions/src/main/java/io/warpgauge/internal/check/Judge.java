package io.warpgauge.internal.check;

import io.warpgauge.GpuProfile;
import io.warpgauge.Measured;
import io.warpgauge.internal.figures.Caveats;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.ProfileData;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Applies the rules on missing data to each expectation, so that none passes for want of it. */
final class Judge {
    static final int MOST_ROWS = 5;

    final GpuProfile profile;
    final ProfileData data;

    /** Which part of the profile this is, as in " in range "load"". */
    final String scope;

    /** The same without the device, for a check that names each device itself. */
    final String rangeScope;

    final Outcomes outcomes;

    Judge(GpuProfile profile, Outcomes outcomes) {
        this(profile, "", "", outcomes);
    }

    private Judge(GpuProfile profile, String scope, String rangeScope, Outcomes outcomes) {
        this.profile = profile;
        this.data = profile.data();
        this.scope = scope;
        this.rangeScope = rangeScope;
        this.outcomes = outcomes;
    }

    Judge ofDevice(int id) {
        return new Judge(profile.device(id), scope + " on device " + id, rangeScope, outcomes);
    }

    Judge ofRange(String name) {
        String words = " in range \"" + name + "\"";
        return new Judge(profile.range(name), scope + words, rangeScope + words, outcomes);
    }

    /** Returns how far a time may be off, where the clock has a problem. */
    long marginNanos() {
        return data.clock().isSound() ? 0 : data.clock().marginNanos();
    }

    /**
     * Judges one expectation.
     *
     * @param unfinished how many of the records that the figure comes from have no times
     * @param rows the part of the profile that explains a failure
     */
    void judge(
            Expectation expectation, Supplier<Measured<Figure>> measure, long unfinished, Supplier<List<String>> rows) {
        judge(expectation, measure, unfinished, Optional.empty(), rows);
    }

    /** Judges one expectation, which can fail but not pass if the figure may be too low for the given reason. */
    void judge(
            Expectation expectation,
            Supplier<Measured<Figure>> measure,
            long unfinished,
            Optional<String> unseen,
            Supplier<List<String>> rows) {
        String wanted = expectation.describe(scope);
        if (!hasWork(wanted)) {
            return;
        }
        if (expectation.quantity().dependsOnTimes && !data.has(Capability.TIMING)) {
            unchecked(wanted, data.require(Capability.TIMING).reason());
            return;
        }
        Measured<Figure> measured = measure.get();
        Quantity quantity = expectation.quantity();
        List<String> doubts = expectation.survivesLoss() ? new ArrayList<>() : losses();
        if (quantity.dependsOnTimes && unfinished > 0) {
            doubts.add(Caveats.unfinished(unfinished));
        }
        if (!measured.isPresent()) {
            if (doubts.isEmpty()) {
                unchecked(wanted, measured.reason());
            } else {
                fail(wanted, incomplete(doubts), rows.get());
            }
            return;
        }
        Figure figure = measured.get();
        boolean lowestHolds = expectation.bound().holds(figure.lowest(), expectation.limit());
        boolean highestHolds = expectation.bound().holds(figure.highest(), expectation.limit());
        String actual = quantity.formatApartFrom(figure.value(), expectation.limit()) + figure.remark();
        if (!lowestHolds && !highestHolds) {
            outcomes.miss(expectation, scope, figure, afterDevices(withExplanations(rows.get(), quantity)));
        } else if (!doubts.isEmpty()) {
            fail(wanted, incomplete(doubts) + ". What was recorded gives " + actual, rows.get());
        } else if (quantity != Quantity.IDLE
                && !expectation.survivesLoss()
                && Caveats.wholeGraphs(data).isPresent()) {
            unchecked(
                    wanted,
                    "it was " + actual + ", but " + Caveats.wholeGraphs(data).get());
        } else if (unseen.isPresent()) {
            unchecked(wanted, "it was " + actual + ", but " + unseen.get());
        } else if (lowestHolds != highestHolds) {
            unchecked(wanted, "it was " + actual + ", but " + data.clock().describe());
        }
    }

    /** Returns whether there is device work to judge, having reported it if not. */
    boolean hasWork(String wanted) {
        if (!isRecorded(wanted)) {
            return false;
        }
        if (DeviceWork.count(data) == 0) {
            fail(
                    wanted,
                    data.losses().isEmpty()
                            ? "no device work was recorded. The code may have fallen back to the CPU"
                            : "no device work was recorded, and " + incomplete(losses()),
                    List.of());
            return false;
        }
        return true;
    }

    /** Returns whether anything was being recorded, having reported it if not. */
    boolean isRecorded(String wanted) {
        if (!data.has(Capability.DEVICE_WORK)) {
            unchecked(wanted, data.require(Capability.DEVICE_WORK).reason());
            return false;
        }
        return true;
    }

    List<String> losses() {
        return data.losses().stream().map(Loss::describe).collect(Collectors.toCollection(ArrayList::new));
    }

    static String incomplete(List<String> doubts) {
        return "the profile is incomplete: " + String.join("; ", doubts);
    }

    private List<String> withExplanations(List<String> rows, Quantity quantity) {
        List<String> lines = new ArrayList<>(rows);
        if (quantity.dependsOnTimes) {
            TextReport.firstUse(profile).ifPresent(cost -> lines.add(cost + " Warm up before measuring."));
        }
        profile.warnings().forEach(warning -> lines.add("Warning: " + warning));
        return lines;
    }

    private void unchecked(String wanted, String reason) {
        outcomes.unchecked(profile, wanted, reason);
    }

    void fail(String wanted, String found, List<String> rows) {
        outcomes.fail(wanted, found, afterDevices(rows));
    }

    List<String> afterDevices(List<String> rows) {
        List<String> lines = new ArrayList<>(TextReport.devices(profile));
        lines.addAll(rows);
        return lines;
    }

    /** Reports a kernel, range or device that the profile doesn't have. */
    void failLookup(String wanted, NoSuchElementException notFound) {
        String found = String.valueOf(notFound.getMessage());
        outcomes.failWith(
                found
                        + (scope.isEmpty() ? "" : "\nThis concerns the work" + scope + ".")
                        + (data.losses().isEmpty() ? "" : "\nAlso, " + incomplete(losses()) + "."),
                wanted,
                found);
    }
}
