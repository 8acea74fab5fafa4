package io.warpgauge.internal.harness;

import io.warpgauge.internal.gate.Gate;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.text.Units;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Counts a run's tests for the line that ends it. */
final class Tally {
    private static final int MOST_NAMED = 20;

    private final List<String> missingBaselines = new ArrayList<>();
    private int profiled;
    private int unchecked;
    private int withoutGpu;

    synchronized void countProfiled() {
        profiled++;
    }

    synchronized void countUnchecked() {
        unchecked++;
    }

    synchronized void countSkippedWithoutGpu() {
        withoutGpu++;
    }

    synchronized void print(Path profiles, Optional<Path> page) {
        if (profiled + unchecked + withoutGpu == 0) {
            return;
        }
        String line = "[warpgauge] " + Units.count(profiled, "test", "tests") + " profiled, " + unchecked
                + " with GPU checks that could not be made";
        if (withoutGpu > 0) {
            line += ", " + Units.count(withoutGpu, "test or class", "tests or classes") + " skipped for want of a GPU";
        }
        line += ".";
        if (profiled > 0) {
            line += " Profiles are in " + profiles + "."
                    + page.map(file -> " The report is " + file.toAbsolutePath())
                            .orElse("");
        }
        System.out.println(line);
    }

    synchronized void noteMissing(List<String> baselines) {
        missingBaselines.addAll(baselines);
    }

    synchronized void printMissing(Settings settings) {
        if (missingBaselines.isEmpty()) {
            return;
        }
        StringBuilder text = new StringBuilder(
                "[warpgauge] " + Units.count(missingBaselines.size(), "baseline is", "baselines are") + " missing:");
        missingBaselines.stream()
                .limit(MOST_NAMED)
                .forEach(folder -> text.append("\n  ").append(folder));
        if (missingBaselines.size() > MOST_NAMED) {
            text.append("\n  and ").append(missingBaselines.size() - MOST_NAMED).append(" more");
        }
        System.out.println(
                text + "\n[warpgauge] To record only what is missing: " + Gate.acceptCommand(settings) + " --missing");
    }
}
