package io.warpgauge.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.compare.Comparison;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.compare.TimeChange;
import io.warpgauge.compare.Verdict;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineJson;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What must hold of the gate for any work, generated or recorded. */
public final class GateProperties {
    /** Green is a pass. An undecided check skips its test, or fails it. */
    private enum Colour {
        GREEN,
        UNDECIDED,
        RED
    }

    private final List<Baseline> old;
    private final ComparisonOptions options;
    private final Random random;

    public GateProperties(List<ProfileData> oldRuns, ComparisonOptions options, Random random) {
        old = oldRuns.stream().map(Baseline::of).toList();
        this.options = options;
        this.random = random;
    }

    private Comparison compare(ProfileData now) {
        return Comparison.ofBaselines(old, List.of(Baseline.of(now)), options, 1);
    }

    private static Colour colourOf(Comparison comparison) {
        return comparison.isRegression()
                ? Colour.RED
                : comparison.verdict() == Verdict.INCONCLUSIVE ? Colour.UNDECIDED : Colour.GREEN;
    }

    public static void passesAgainstItself(ProfileData run) {
        Comparison self = Comparison.of(GpuProfile.fromData(run), GpuProfile.fromData(run));

        assertThat(self.verdict()).as("%s", self).isEqualTo(Verdict.SAME);
        assertThat(self.structure()).isEmpty();
    }

    /** Makes the run worse step by step, and returns after how many of the steps it had to stay other than green. */
    public int worseIsNeverGreener(ProfileData now, int steps) {
        int binding = 0;
        Comparison before = compare(now);
        for (int step = 0; step < steps; step++) {
            headlineAgreesWithRows(before);
            now = worsened(now);
            Comparison after = compare(now);
            if (colourOf(before) != Colour.GREEN) {
                binding++;
                assertThat(colourOf(after))
                        .as("after \"%s\" came \"%s\"", before, after)
                        .isNotEqualTo(Colour.GREEN);
            }
            before = after;
        }
        return binding;
    }

    private static void headlineAgreesWithRows(Comparison comparison) {
        List<Verdict> counting = Stream.concat(comparison.totals().stream(), comparison.kernels().stream())
                .filter(row -> row.remark().isEmpty())
                .map(TimeChange::verdict)
                .toList();

        assertThat(comparison.verdict())
                .isEqualTo(Stream.of(Verdict.SLOWER, Verdict.INCONCLUSIVE, Verdict.FASTER)
                        .filter(counting::contains)
                        .findFirst()
                        .orElse(Verdict.SAME));
    }

    private ProfileData worsened(ProfileData data) {
        Table kernels = data.table(RowKind.KERNEL);
        int chosen = random.nextInt(kernels.size());
        double factor = 1 + Math.pow(10, random.nextDouble(-2, 2));
        return switch (random.nextInt(7)) {
            case 0 -> slowed(data, factor, row -> true);
            case 1, 2 -> slowed(data, factor, row -> kernels.name(row).equals(kernels.name(chosen)));
            case 3 -> slowed(data, factor * factor, row -> row == chosen);
            case 4 -> changed(data, RowKind.KERNEL, (row, copy) -> row == chosen ? List.of(copy, copy) : List.of(copy));
            case 5 ->
                changed(
                        data,
                        RowKind.COPY,
                        (row, copy) -> List.of(
                                copy.has(Column.BYTES)
                                        ? copy.set(Column.BYTES, copy.get(Column.BYTES) + row % 3)
                                        : copy));
            default ->
                changed(data, RowKind.REPEAT, (row, copy) -> List.of(row % 3 == 0 ? stretched(copy, factor) : copy));
        };
    }

    /** Returns the run with some of its kernels' launches longer. */
    public static ProfileData slowed(ProfileData data, double factor, IntPredicate chosen) {
        return changed(data, RowKind.KERNEL, (row, copy) -> List.of(chosen.test(row) ? stretched(copy, factor) : copy));
    }

    private static Row stretched(Row row, double factor) {
        return row.isTimed()
                ? row.set(Column.END, row.get(Column.START) + Math.round(Math.min(1e13, row.nanos() * factor)))
                : row;
    }

    private static ProfileData changed(ProfileData data, RowKind kind, BiFunction<Integer, Row, List<Row>> change) {
        Table from = data.table(kind);
        Table to = new Table(kind);
        from.rows().forEach(row -> change.apply(row, from.load(row, new Row())).forEach(to::add));
        Map<RowKind, Table> tables = new EnumMap<>(data.tables());
        tables.put(kind, to);
        return data.withEvents(data.window().plus(Intervals.of(ProfileData.workTables(tables))), tables, data.losses());
    }

    /** Doubles each kernel that has 5% of the time in turn, and returns how many there are. */
    public static int doublingIsNeverGreen(ProfileData run) {
        Baseline summed = Baseline.of(run);
        Table kernels = run.table(RowKind.KERNEL);
        Map<String, Double> nanos = summed.kernels().stream()
                .collect(Collectors.toMap(Baseline.Kernel::name, Baseline.Kernel::totalNanos, Double::sum));
        nanos.values().removeIf(total -> total < 0.05 * summed.wholeNanos());
        for (String name : nanos.keySet()) {
            Comparison doubled = Comparison.ofBaselines(
                    List.of(summed),
                    List.of(Baseline.of(slowed(run, 2, row -> kernels.name(row).equals(name)))),
                    ComparisonOptions.defaults(),
                    1);
            assertThat(colourOf(doubled))
                    .as("with %s doubled, %s", name, doubled)
                    .isNotEqualTo(Colour.GREEN);
        }
        return nanos.size();
    }

    public void orderAndFilesChangeNoVerdict(ProfileData now, Path folder) throws IOException {
        List<String> expected = findings(compare(now));

        List<Baseline> shuffled = new ArrayList<>(old);
        Collections.shuffle(shuffled, random);
        Map<RowKind, Table> tables = new EnumMap<>(now.tables());
        for (Table table : now.workTables()) {
            List<Integer> rows = new ArrayList<>(table.rows().boxed().toList());
            Collections.shuffle(rows, random);
            tables.put(table.kind(), table.select(rows.stream().mapToInt(row -> row)));
        }
        GpuProfile.fromData(now.withEvents(now.window(), tables, now.losses())).write(folder.resolve("profile.json"));
        BaselineJson.write(shuffled, folder.resolve("old.json"));
        BaselineJson.write(
                List.of(Baseline.of(
                        GpuProfile.read(folder.resolve("profile.json")).data())),
                folder.resolve("new.json"));

        assertThat(findings(Comparison.ofBaselines(
                        BaselineJson.read(folder.resolve("old.json")),
                        BaselineJson.read(folder.resolve("new.json")),
                        options,
                        1)))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private static List<String> findings(Comparison comparison) {
        return Stream.concat(
                        Stream.concat(comparison.totals().stream(), comparison.kernels().stream())
                                .map(row -> row.label() + row.verdict() + row.remark()),
                        comparison.structure().stream().map(count -> count.what() + count.isRegression()))
                .toList();
    }
}
