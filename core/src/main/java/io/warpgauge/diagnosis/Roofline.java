package io.warpgauge.diagnosis;

import io.warpgauge.Measured;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.counters.Readings;
import io.warpgauge.internal.text.Units;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A kernel's place on the roofline: its rate of arithmetic, against the most that the GPU can do with so many operations for each byte of
 * DRAM traffic. A fused multiply-add is two operations. Tensor cores' work is not counted.
 */
public final class Roofline {
    /** A width of floating-point number. */
    public enum Precision {
        /** Half precision. */
        FP16,
        /** Single precision. */
        FP32,
        /** Double precision. */
        FP64
    }

    private static final double LEAST_TENSOR_PERCENT = 1;

    private final Readings readings;
    private final Precision precision;

    private Roofline(Readings readings, Precision precision) {
        this.readings = readings;
        this.precision = precision;
    }

    static Measured<Roofline> of(Readings readings) {
        if (!(readings.get(Metric.DURATION) > 0) || !readings.has(Metric.DRAM_BYTES)) {
            return Measured.absent("its duration or its DRAM bytes were not collected");
        }
        if (Double.isNaN(operations(readings, Precision.FP32))) {
            return Measured.absent("its floating-point operations were not counted");
        }
        // The precision that comes nearest to its own peak is the one that limits.
        ToDoubleFunction<Precision> load = each -> operations(readings, each) / peak(readings, each);
        return Measured.of(new Roofline(
                readings,
                Stream.of(Precision.FP32, Precision.FP64, Precision.FP16)
                        .filter(each -> load.applyAsDouble(each) >= 0)
                        .max(Comparator.comparingDouble(load))
                        .orElse(Precision.FP32)));
    }

    static double operations(Readings readings, Precision precision) {
        return switch (precision) {
            case FP16 -> readings.get(Metric.HADD) + readings.get(Metric.HMUL) + 2 * readings.get(Metric.HFMA);
            case FP32 ->
                readings.get(Metric.FADD)
                        + readings.get(Metric.FMUL)
                        + 2 * readings.get(Metric.FFMA)
                        + 2 * (readings.get(Metric.FADD2) + readings.get(Metric.FMUL2))
                        + 4 * readings.get(Metric.FFMA2);
            case FP64 -> readings.get(Metric.DADD) + readings.get(Metric.DMUL) + 2 * readings.get(Metric.DFMA);
        };
    }

    static double peak(Readings readings, Precision precision) {
        return 2
                * readings.get(Metric.SM_HERTZ)
                * readings.get(
                        switch (precision) {
                            case FP16 -> Metric.PEAK_HFMA;
                            case FP32 -> Metric.PEAK_FFMA;
                            case FP64 -> Metric.PEAK_DFMA;
                        });
    }

    static double rate(Readings readings, Precision precision) {
        return 1e9 * operations(readings, precision) / readings.get(Metric.DURATION);
    }

    /** Returns the precision that the intensity and the roof are for. It is the one that comes nearest to its own peak. */
    public Precision precision() {
        return precision;
    }

    /** Returns the operations of one precision in a second. */
    public Measured<Double> flopsPerSecond(Precision of) {
        return Diagnosis.known(rate(readings, of), "its " + of + " operations were not counted");
    }

    /** Returns the bytes read from and written to DRAM in a second. */
    public double bytesPerSecond() {
        return 1e9 * readings.get(Metric.DRAM_BYTES) / readings.get(Metric.DURATION);
    }

    /** Returns the operations for each byte of DRAM traffic. */
    public Measured<Double> intensity() {
        return Diagnosis.known(
                operations(readings, precision) / readings.get(Metric.DRAM_BYTES), "it has no DRAM traffic");
    }

    /** Returns the GPU's highest rate of operations, at the clock that it ran at. */
    public Measured<Double> peakFlopsPerSecond() {
        return Diagnosis.known(
                peak(readings, precision), "the GPU's peak rate of " + precision + " operations was not collected");
    }

    /** Returns the GPU's highest rate of DRAM traffic. */
    public Measured<Double> peakBytesPerSecond() {
        return Diagnosis.known(
                readings.get(Metric.PEAK_DRAM_BYTES) * readings.get(Metric.DRAM_HERTZ),
                "the GPU's peak DRAM bandwidth was not collected");
    }

    /** Returns the kernel's rate as a share of the roof above it. For a kernel with no arithmetic, that is its share of the peak bandwidth. */
    public Measured<Double> percentOfRoof() {
        return peakFlopsPerSecond()
                .flatMap(flops -> peakBytesPerSecond()
                        .flatMap(bytes -> Diagnosis.known(
                                100 * Math.max(rate(readings, precision) / flops, bytesPerSecond() / bytes),
                                "the GPU gave no peak")));
    }

    /** Returns whether the kernel used tensor cores, or may have. Their work is missing from these figures. */
    public boolean mayOmitTensorWork() {
        return !(readings.get(Metric.TENSOR_PIPE) < LEAST_TENSOR_PERCENT);
    }

    @Override
    public String toString() {
        return Arrays.stream(Precision.values())
                        .filter(each -> rate(readings, each) > 0)
                        .map(each -> Units.decimal(rate(readings, each) / 1e9) + " GFLOP/s in " + each + ", ")
                        .collect(Collectors.joining())
                + Units.rate(bytesPerSecond()) + " of DRAM traffic"
                + intensity()
                        .map(each -> each == 0 ? "" : ", " + Units.decimal(each) + " FLOP a byte")
                        .orElse("")
                + percentOfRoof()
                        .map(share -> ", " + Units.share(share) + "% of the roof")
                        .orElse("")
                + (mayOmitTensorWork() ? " (tensor work is not counted)" : "");
    }
}
