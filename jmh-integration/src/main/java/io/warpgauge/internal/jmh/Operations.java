package io.warpgauge.internal.jmh;

import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;

/**
 * How many operations an iteration ran. Under a batch size, each of JMH's threads counts whole batches and drops the rest.
 *
 * @param counted what JMH says
 * @param mostDropped the true number is less than this much higher
 * @param callsInOne how many calls of the benchmark's method make one operation
 */
record Operations(long counted, int mostDropped, double callsInOne) {
    private static final double EXACT_ENOUGH = 0.01;
    private static final double NEARLY_KNOWN = 0.1;

    static Operations of(BenchmarkParams benchmark, IterationParams iteration, long counted) {
        boolean isWhole = benchmark.getMode() == Mode.SingleShotTime
                || benchmark.getOpsPerInvocation() % iteration.getBatchSize() == 0;
        return new Operations(
                counted,
                isWhole ? 0 : benchmark.getThreads(),
                (double) iteration.getBatchSize() / benchmark.getOpsPerInvocation());
    }

    /**
     * Returns the number, or 0 if it isn't known well enough to divide by. Where only one whole number of launches and copies for
     * each call fits what JMH counted, that gives the number exactly.
     */
    double given(long work) {
        if (mostDropped == 0 || mostDropped > NEARLY_KNOWN * counted) {
            return mostDropped == 0 ? counted : 0;
        }
        long[] fitting = LongStream.rangeClosed((long) (work / ((counted + mostDropped) * callsInOne)) + 1, (long)
                        (work / (counted * callsInOne)))
                .filter(each -> work % each == 0)
                .limit(2)
                .toArray();
        if (fitting.length == 1) {
            return (double) work / fitting[0] / callsInOne;
        }
        return mostDropped <= EXACT_ENOUGH * counted ? counted + mostDropped / 2.0 : 0;
    }
}
