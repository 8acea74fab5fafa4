package io.warpgauge.internal.bench;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;

/** Prints figures beside their targets, and remembers a miss for the exit status. */
public final class Targets {
    private boolean missed;

    public void report(boolean met, String figure) {
        missed |= !met;
        System.out.println((met ? "met     " : "MISSED  ") + figure);
    }

    /** Reports a time as a multiple of another from the same run, since milliseconds don't carry between machines. */
    void reportRatio(String reference, double millis, double referenceMillis, double most) {
        report(
                millis <= most * referenceMillis,
                String.format(
                        Locale.ROOT,
                        "%.3f times %s (%.1f ms against %.1f). The target is at most %s.",
                        millis / referenceMillis,
                        reference,
                        millis,
                        referenceMillis,
                        most));
    }

    public void exit() {
        System.exit(missed ? 1 : 0);
    }

    /** Stops a benchmark that did not do the work that it claims to time. */
    public static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }

    /** Returns the median of each measurement over rounds in which they take turns, so that drift hits all alike. */
    static double[] medians(int rounds, List<Callable<Double>> measurements) throws Exception {
        double[][] values = new double[measurements.size()][rounds];
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < values.length; i++) {
                values[i][round] = measurements.get(i).call();
            }
        }
        return Arrays.stream(values)
                .mapToDouble(each -> Arrays.stream(each).sorted().toArray()[rounds / 2])
                .toArray();
    }
}
