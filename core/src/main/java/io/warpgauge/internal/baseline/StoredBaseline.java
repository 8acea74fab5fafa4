package io.warpgauge.internal.baseline;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A baseline as its file has it. The names and order of the components are the released format. */
record StoredBaseline(
        String format,
        int version,
        String test,
        String gpu,
        String driver,
        String detail,
        Amount tickNanos,
        boolean perOperation,
        List<String> conditions,
        List<Count> counts,
        List<Total> totals,
        List<Kernel> kernels) {
    static final String FORMAT = "warpgauge-baseline";
    static final int VERSION = 1;

    // Significant digits. More would only make a diff of noise.
    private static final int OF_COUNTS = 15;
    private static final int OF_TIMES = 6;
    private static final int OF_SPREADS = 2;

    record Count(String of, Amount count) {}

    record Total(String of, Amount nanos, Amount errorNanos, Amount degreesOfFreedom, boolean flat) {}

    record Kernel(
            String name,
            String shape,
            Amount launches,
            Amount nanos,
            Amount errorNanos,
            Amount degreesOfFreedom,
            boolean flat,
            Amount totalNanos) {}

    /** A number that isn't negative. A whole one is written without a fraction. */
    record Amount(double value) {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Amount checked(double value) {
            if (!(value >= 0 && value <= Long.MAX_VALUE)) {
                throw new IllegalArgumentException("out of range");
            }
            return new Amount(value);
        }

        static Amount rounded(double value, int digits) {
            return new Amount(
                    BigDecimal.valueOf(value).round(new MathContext(digits)).doubleValue());
        }

        @JsonValue
        Number written() {
            if (value == Math.rint(value)) {
                return (long) value;
            }
            return value;
        }
    }

    static StoredBaseline of(Baseline baseline) {
        return new StoredBaseline(
                FORMAT,
                VERSION,
                baseline.test(),
                baseline.gpu(),
                baseline.driver(),
                baseline.detail(),
                new Amount((double) baseline.tickNanos()),
                baseline.perOperation(),
                baseline.conditions(),
                baseline.counts().entrySet().stream()
                        .map(count -> new Count(count.getKey(), Amount.rounded(count.getValue(), OF_COUNTS)))
                        .toList(),
                baseline.totals().entrySet().stream()
                        .map(total -> total(total.getKey(), total.getValue()))
                        .toList(),
                baseline.kernels().stream().map(StoredBaseline::kernel).toList());
    }

    private static Total total(String of, Estimate time) {
        return new Total(
                of,
                Amount.rounded(time.nanos(), OF_TIMES),
                Amount.rounded(time.errorNanos(), OF_SPREADS),
                Amount.rounded(time.degreesOfFreedom(), OF_SPREADS),
                time.flat());
    }

    private static Kernel kernel(Baseline.Kernel kernel) {
        Total typical = total(kernel.name(), kernel.typical());
        return new Kernel(
                kernel.name(),
                kernel.shape(),
                Amount.rounded(kernel.launches(), OF_COUNTS),
                typical.nanos,
                typical.errorNanos,
                typical.degreesOfFreedom,
                typical.flat,
                Amount.rounded(kernel.totalNanos(), OF_TIMES));
    }

    Baseline toBaseline() {
        Map<String, Double> countsByName = new TreeMap<>();
        counts.forEach(count -> countsByName.put(count.of, count.count.value));
        Map<String, Estimate> totalsByName = new LinkedHashMap<>();
        totals.forEach(total -> totalsByName.put(
                total.of, estimate(total.nanos, total.errorNanos, total.degreesOfFreedom, total.flat)));
        return new Baseline(
                test,
                gpu,
                driver,
                detail,
                Math.round(tickNanos.value),
                perOperation,
                kernels.stream()
                        .map(kernel -> new Baseline.Kernel(
                                kernel.name,
                                kernel.shape,
                                kernel.launches.value,
                                kernel.totalNanos.value,
                                estimate(kernel.nanos, kernel.errorNanos, kernel.degreesOfFreedom, kernel.flat)))
                        .toList(),
                totalsByName,
                countsByName,
                conditions,
                false);
    }

    private static Estimate estimate(Amount nanos, Amount errorNanos, Amount degreesOfFreedom, boolean flat) {
        return new Estimate(nanos.value, errorNanos.value, Math.max(1, degreesOfFreedom.value), flat);
    }
}
