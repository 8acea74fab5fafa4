package io.warpgauge.internal.harness;

import io.warpgauge.internal.text.Units;
import java.nio.file.Path;
import java.util.Optional;

/** Counts a run's tests for the line that ends it. */
final class Tally {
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
}
