package io.warpgauge.internal.history;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.figures.Estimate;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.text.StableHash;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/**
 * The times of one run of a suite, as a line of a history holds them.
 *
 * @param epochMillis when it ran, or 0 if that isn't known
 */
public record Run(String commit, String branch, long epochMillis, List<Test> tests) {
    /**
     * One test's times on one model of GPU.
     *
     * @param key what finds the same test in other runs
     * @param detail the level of detail, which changes the times, or empty
     */
    public record Test(String key, String name, String gpu, String detail, List<Time> times) {
        public static Test of(String key, Baseline summed) {
            List<Time> times = new ArrayList<>();
            summed.totals().forEach((name, total) -> {
                if (!name.equals(Baseline.BUSY)) {
                    times.add(Time.of(name, "", 1, total.mean()));
                }
            });
            for (Baseline.Kernel kernel : summed.kernels()) {
                times.add(Time.of(
                        KernelNames.shortName(kernel.name())
                                + (kernel.shape().isEmpty() ? "" : " (" + kernel.shape() + ")"),
                        StableHash.of(kernel.name(), 8),
                        kernel.launches().mean(),
                        kernel.launch().mean()));
            }
            return new Test(key, summed.test(), summed.gpu(), summed.source().detail(), times);
        }

        /** Returns the name, with what sets these times apart from the same test's others. */
        public String title() {
            return name + (gpu.isEmpty() ? "" : " on " + gpu) + (detail.equals("lean") ? ", lean detail" : "");
        }

        /** Returns what two tests share if their times belong on one line. */
        public List<String> identity() {
            return List.of(key, gpu, detail);
        }
    }

    /**
     * A total, or one launch of a kernel in one shape.
     *
     * @param kernel a digest of the kernel's whole name, since two may share a short one; empty for a total
     * @param marginNanos how far the time's 95% interval reaches, by the spread within the run
     */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    @JsonPropertyOrder({"label", "kernel", "launches", "nanos", "marginNanos"})
    public record Time(String label, String kernel, float launches, long nanos, long marginNanos) {
        public Time {
            if (!(launches >= 0 && Float.isFinite(launches)) || nanos < 0 || marginNanos < 0) {
                throw new IllegalArgumentException("a time or a count is out of range");
            }
        }

        static Time of(String label, String kernel, double launches, Estimate time) {
            return new Time(label, kernel, (float) launches, Math.round(time.nanos()), Math.round(time.marginNanos()));
        }

        double totalNanos() {
            return (double) launches * nanos;
        }
    }

    /** Returns the short commit, or else the time, or else the given name. */
    public String label(String otherwise) {
        if (!commit.isEmpty()) {
            return new Revision(commit, branch).shortCommit();
        }
        return epochMillis == 0
                ? otherwise
                : Instant.ofEpochMilli(epochMillis)
                        .atOffset(ZoneOffset.UTC)
                        .withNano(0)
                        .toString();
    }
}
