package io.warpgauge.internal.kineto;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpgauge.GpuProfile;
import io.warpgauge.compare.Comparison;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.compare.Verdict;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.testing.Inputs;
import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The gate's errors between separate runs on real GPUs. docs/performance.md gives the method and the figures. */
class SeparateRunsTest {
    private static final int BASELINE_RUNS = 5;
    private static final int KERNELS = 10;

    private record Rates(int tests, int red, int undecided, int caught) {}

    @Test
    void fiveRunsAndASecondLookRarelyAlarmAndCatchATenthMore() throws IOException {
        List<double[]> history = new ArrayList<>();
        new ObjectMapper()
                .readTree(Inputs.drift("cudajl_166_runs.json").toFile())
                .forEach(runs -> history.add(runs.valueStream()
                        .mapToDouble(run -> run.asDouble(Double.NaN))
                        .toArray()));
        Rates five = rates(history, BASELINE_RUNS, 2);
        System.out.println("Five runs and a second look: " + five + ". Five runs against one: "
                + rates(history, BASELINE_RUNS, 1) + ". One run and a second look: " + rates(history, 1, 2)
                + ". One run against one: " + rates(history, 1, 1));

        assertThat(five.tests).isGreaterThan(1500);
        assertThat((double) five.red / five.tests).isLessThanOrEqualTo(0.023);
        assertThat((double) five.caught / five.tests).isGreaterThanOrEqualTo(0.9);
    }

    /** Ten seeded draws of the kernels for each run, so that no one choice of them decides. */
    private static Rates rates(List<double[]> history, int oldRuns, int newRuns) {
        Random random = new Random(1);
        int tests = 0;
        int red = 0;
        int undecided = 0;
        int caught = 0;
        for (int run = BASELINE_RUNS; run + 6 < history.get(0).length; run++) {
            int at = run;
            List<double[]> steady = new ArrayList<>(history.stream()
                    .filter(runs -> Arrays.stream(runs, at - 5, at + 7).allMatch(Double::isFinite)
                            && Math.abs(median(runs, at - 5) / median(runs, at + 2) - 1) <= 0.01)
                    .toList());
            for (int draw = 0; draw < 10 && steady.size() >= KERNELS; draw++) {
                Collections.shuffle(steady, random);
                List<Baseline> old = runs(steady, at, at - oldRuns, oldRuns, 1, random);
                tests++;
                Comparison unchanged = compare(old, runs(steady, at, at, newRuns, 1, random));
                red += unchanged.isRegression() ? 1 : 0;
                undecided += unchanged.verdict() == Verdict.INCONCLUSIVE ? 1 : 0;
                caught +=
                        compare(old, runs(steady, at, at, newRuns, 1.1, random)).isRegression() ? 1 : 0;
            }
        }
        return new Rates(tests, red, undecided, caught);
    }

    private static Comparison compare(List<Baseline> old, List<Baseline> now) {
        return Comparison.ofBaselines(old, now, ComparisonOptions.defaults(), 1);
    }

    private static double median(double[] runs, int from) {
        return Arrays.stream(runs, from, from + 5).sorted().toArray()[2];
    }

    private static List<Baseline> runs(
            List<double[]> benchmarks, int at, int from, int count, double firstSlowedBy, Random random) {
        return IntStream.range(from, from + count)
                .mapToObj(run -> {
                    Map<String, long[]> kernels = new HashMap<>();
                    for (int k = 0; k < KERNELS; k++) {
                        double level = 1e5
                                * benchmarks.get(k)[run]
                                / median(benchmarks.get(k), at - 5)
                                * (k == 0 ? firstSlowedBy : 1);
                        kernels.put(
                                "k" + k,
                                LongStream.generate(() -> Math.round(level * (1 + 0.005 * random.nextGaussian())))
                                        .limit(20)
                                        .toArray());
                    }
                    return Baseline.of(Profiles.ofDurations(kernels).build().data());
                })
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"june_a, june_b", "june_b, june_a", "january_a, january_b", "january_b, january_a"})
    void autotunedRunsAgreeUntilAKernelThatMattersIsSlowed(String oldName, String newName) throws IOException {
        Baseline old = Baseline.of(GpuProfile.read(Inputs.drift("resnet50_v100/" + oldName + ".json.gz"))
                .data());
        ProfileData now = GpuProfile.read(Inputs.drift("resnet50_v100/" + newName + ".json.gz"))
                .data();
        Function<ProfileData, Comparison> compare = data -> Comparison.ofBaselines(
                List.of(old),
                List.of(Baseline.of(data)),
                ComparisonOptions.defaults().autotuned(),
                1);
        double kernelNanos =
                old.kernels().stream().mapToDouble(Baseline.Kernel::totalNanos).sum();
        List<Baseline.Kernel> large = Baseline.of(now).kernels().stream()
                .filter(kernel -> kernel.totalNanos() >= 0.02 * kernelNanos
                        && old.kernels().stream()
                                .anyMatch(other -> other.name().equals(kernel.name())
                                        && other.shape().equals(kernel.shape())
                                        && other.launches().equals(kernel.launches())))
                .toList();
        System.out.println(newName + ": " + large.size() + " kernels with 2% of the time");

        assertThat(compare.apply(now)).matches(same -> !same.isRegression() && same.verdict() != Verdict.INCONCLUSIVE);
        assertThat(large).isNotEmpty();
        assertThat(large.stream()
                        .map(kernel -> compare.apply(slowed(
                                now,
                                1.1,
                                row -> row.name().equals(kernel.name())
                                        && shapeOf(row).equals(kernel.shape()))))
                        .filter(slower -> !slower.isRegression()))
                .isEmpty();
    }

    private static String shapeOf(Row row) {
        return ("grid " + row.shape().grid() + ";block " + row.shape().block())
                .replaceAll("[\\[\\]]", "")
                .replace(", ", "x")
                .replace(";", ", ");
    }

    @Test
    void aRealTraceAQuarterSlowerIsSlower() throws IOException {
        GpuProfile dlrm = GpuProfile.read(Inputs.recording("kineto/v100_dlrm_8_ranks/rank0.json.gz"));

        assertThat(Comparison.of(dlrm, GpuProfile.fromData(slowed(dlrm.data(), 1.25, row -> true)))
                        .verdict())
                .isEqualTo(Verdict.SLOWER);
    }

    /** Times stay on the whole microseconds that these traces have. */
    private static ProfileData slowed(ProfileData data, double factor, Predicate<Row> chosen) {
        Table kernels = data.table(RowKind.KERNEL);
        Table slowed = new Table(RowKind.KERNEL);
        kernels.rows()
                .mapToObj(row -> kernels.load(row, new Row()))
                .forEach(row -> slowed.add(
                        chosen.test(row)
                                ? row.set(
                                        Column.END,
                                        row.get(Column.START) + 1000 * Math.round(row.nanos() * factor / 1000))
                                : row));
        Map<RowKind, Table> tables = new EnumMap<>(data.tables());
        tables.put(RowKind.KERNEL, slowed);
        return data.withEvents(data.window(), tables, data.losses());
    }
}
