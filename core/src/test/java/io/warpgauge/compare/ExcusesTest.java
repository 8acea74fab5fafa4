package io.warpgauge.compare;

import static io.warpgauge.testing.Profiles.MS;
import static io.warpgauge.testing.Profiles.steady;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.CopyDirection;
import io.warpgauge.GpuProfile;
import io.warpgauge.LaunchShape;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.CountKind;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.testing.Profiles;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ways in which a slowdown might excuse itself, or a verdict disagree with its figures. */
class ExcusesTest {
    private static final ComparisonOptions DEFAULTS = ComparisonOptions.defaults();

    private static Comparison compare(Profiles old, Profiles now) {
        return Comparison.of(old.build(), now.build());
    }

    private static Comparison compare(List<Profiles> old, Profiles now) {
        return Comparison.ofBaselines(
                old.stream().map(ExcusesTest::summed).toList(), List.of(summed(now)), DEFAULTS, 1);
    }

    private static Baseline summed(Profiles run) {
        return Baseline.of(run.build().data());
    }

    /** Adds a series whose repeats each have one launch of k, after the host has stalled. */
    private static Profiles series(Profiles profile, String name, long from, int repeats, long stallNanos, long nanos) {
        for (long i = 0; i < repeats; i++) {
            long start = from + i * 10 * MS;
            profile.repeat(
                    name,
                    start,
                    start + stallNanos + nanos,
                    () -> profile.kernel("k", start + stallNanos, start + stallNanos + nanos));
        }
        return profile;
    }

    private static Profiles twoSeries(int smallRepeats, long smallNanos, int largeRepeats) {
        return series(
                series(Profiles.window(5000 * MS), "a", 0, smallRepeats, 0, smallNanos),
                "b",
                2000 * MS,
                largeRepeats,
                0,
                2 * MS + 1);
    }

    @Test
    void oneSlowLaunchDoesNotWidenItsOwnInterval() {
        long[] nanos =
                LongStream.range(0, 100).map(i -> i == 50 ? 30 * MS : 100_001).toArray();

        assertThat(compare(steady("k", 100, 100_001), Profiles.ofDurations(Map.of("k", nanos)))
                        .verdict())
                .isEqualTo(Verdict.SLOWER);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void oneOddRunBlindsNoBaseline(int usualRuns) {
        Function<Profiles, List<Profiles>> with = odd -> Stream.concat(
                        Stream.generate(() -> steady("k", 20, 100_001)).limit(usualRuns), Stream.of(odd))
                .toList();

        assertThat(compare(with.apply(steady("k", 20, 200_001)), steady("k", 20, 110_001))
                        .verdict())
                .isEqualTo(Verdict.SLOWER);
        assertThat(compare(with.apply(steady("k", 20, 200_001)), steady("k", 20, 100_001))
                        .verdict())
                .isEqualTo(Verdict.SAME);
        assertThat(compare(with.apply(steady("k", 40, 100_001)), steady("k", 21, 100_001)))
                .hasToString("launches of k went from 20 to 21");
        assertThat(compare(
                                with.apply(steady("k", 20, 100_001).allocate(1, 64, 1)),
                                steady("k", 20, 100_001).allocate(1, 64, 1))
                        .isRegression())
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void aRegressionThatWasAddedOnceDoesNotPass(int usualRuns) {
        BiFunction<Long, Long, Verdict> afterAdding = (otherNanos, addedNanos) -> {
            Function<Long, Profiles> run = nanos -> Profiles.ofDurations(Map.of(
                    "k", LongStream.range(0, 20).map(i -> nanos).toArray(),
                    "other", LongStream.range(0, 20).map(i -> otherNanos).toArray()));
            return compare(
                            Stream.concat(Stream.generate(() -> 100_001L).limit(usualRuns), Stream.of(addedNanos))
                                    .map(run)
                                    .toList(),
                            run.apply(addedNanos))
                    .verdict();
        };

        assertThat(afterAdding.apply(1001L, 120_001L)).isEqualTo(Verdict.SLOWER);
        assertThat(afterAdding.apply(900_001L, 120_001L)).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(afterAdding.apply(900_001L, 108_001L)).as("drift").isEqualTo(Verdict.SAME);
    }

    @Test
    void aLargeLaunchOfTheSameKernelDoesNotHideOneWhoseShapeChanged() {
        BiFunction<Integer, Long, Profiles> run = (block, nanos) -> {
            Profiles profile = Profiles.window(1000 * MS);
            for (long start = 0; start < 200 * MS; start += 10 * MS) {
                profile.kernel("k", start, start + 4 * MS + 1)
                        .kernel("k", start + 5 * MS, start + 5 * MS + nanos, LaunchShape.ofBlock(block));
            }
            return profile;
        };

        assertThat(compare(run.apply(32, 50_001L), run.apply(64, 200_001L)).toString())
                .startsWith("k (changed shapes) is SLOWER: 1 ms to 4 ms");
        assertThat(compare(run.apply(32, 50_001L), run.apply(64, 50_001L)).verdict())
                .isEqualTo(Verdict.SAME);
    }

    @Test
    void aRunThatIsOtherWorkOrFarFromTheRestIsAnOddity() {
        Function<Profiles, Optional<String>> oddity =
                run -> compare(steady("k", 100, 100_001), run).oddity();

        assertThat(oddity.apply(steady("k", 100, 112_001))).isEmpty();
        assertThat(oddity.apply(steady("k", 100, 120_001))).get().asString().contains("total GPU time");
        assertThat(oddity.apply(steady("k", 101, 100_001))).isEmpty();

        assertThat(oddity.apply(steady("k", 100, 200_001))).get().asString().contains("+100%");
        assertThat(oddity.apply(steady("k", 100, 50_001))).get().asString().contains("-50%");
        assertThat(oddity.apply(steady("other", 100, 100_001))).get().asString().contains("launches of ");
        assertThat(oddity.apply(steady("k", 100, 100_001).allocate(1, 4, 1))).isPresent();
    }

    @Test
    void seriesThatShareAKernelAreComparedEachOnItsOwn() {
        assertThat(compare(twoSeries(100, 100_001, 10), twoSeries(10, 100_001, 100))
                        .verdict())
                .isEqualTo(Verdict.SAME);
        assertThat(compare(twoSeries(10, 100_001, 10), twoSeries(10, 200_001, 10))
                        .toString())
                .contains("in series 1 is SLOWER: 100 us to 200 us");
    }

    @Test
    void anOlderBaselineThatPooledItsSeriesRaisesNoFalseAlarmAndStillGatesItsTotal() {
        Baseline now = summed(twoSeries(100, 100_001, 10));
        Baseline pooled = new Baseline(
                now.source(),
                now.repeats(),
                now.kernels(),
                now.totals(),
                now.counts(),
                now.resources(),
                now.counted(),
                Map.of(),
                false);
        Function<Profiles, Comparison> against =
                run -> Comparison.ofBaselines(List.of(pooled), List.of(summed(run)), DEFAULTS, 1);

        assertThat(against.apply(twoSeries(10, 100_001, 100)))
                .matches(same -> same.verdict() == Verdict.SAME && !same.isUnchanged());
        assertThat(against.apply(twoSeries(10, 500_001, 100)).isRegression()).isTrue();
    }

    @Test
    void aShortStallBeforeAShortKernelIsSlower() {
        LongFunction<Profiles> stalling = stall -> series(Profiles.window(1000 * MS), "a", 0, 30, stall, 100_001);

        assertThat(compare(stalling.apply(10_000), stalling.apply(410_000)).toString())
                .startsWith("elapsed time is SLOWER");
        assertThat(compare(stalling.apply(10_000), stalling.apply(55_000)))
                .hasToString("nothing is slower but at a negligible cost");
    }

    @Test
    void aRowUnderTheFloorIsNotCalledTheSame() {
        Comparison brief = compare(
                series(Profiles.window(1000 * MS), "a", 0, 10, 5000, 5001),
                series(Profiles.window(1000 * MS), "a", 0, 10, 41_200, 5001));

        assertThat(brief.isRegression()).isFalse();
        assertThat(brief.elapsed().orElseThrow())
                .extracting(TimeChange::verdict, TimeChange::remark)
                .containsExactly(Verdict.SLOWER, "too small to count");
    }

    @Test
    void lessGpuWorkIsNoGainWhenTheTestTookGrosslyLonger() {
        LongFunction<Profiles> upload =
                millis -> Profiles.window(millis * MS).copy(CopyDirection.HOST_TO_DEVICE, 4096, 0, 1001);
        Profiles old = upload.apply(26).kernel("k", MS, 21 * MS);

        assertThat(compare(old, upload.apply(3000)).toString()).startsWith("elapsed time is SLOWER: 26 ms to 3 s");
        assertThat(compare(old, upload.apply(3000).kernel("k", MS, 2 * MS)).isRegression())
                .isTrue();
        assertThat(compare(old, upload.apply(60)).verdict()).isEqualTo(Verdict.FASTER);
        assertThat(compare(old, upload.apply(3000).kernel("k", MS, 21 * MS)).isRegression())
                .as("the same work in a cold JVM")
                .isFalse();
    }

    @Test
    void moreLaunchesAreNoRegressionWhenAllIsClearlyFasterButMoreMemoryIs() {
        Profiles old = steady("k", 1, 10 * MS);

        assertThat(compare(old, steady("k", 2, MS)))
                .matches(split -> !split.isRegression() && split.verdict() == Verdict.FASTER);
        assertThat(compare(old, Profiles.window(10 * MS).kernel("k", 0, MS).kernel("k", 9 * MS, 10 * MS)))
                .hasToString("launches of k went from 1 to 2");
        assertThat(compare(old, steady("k", 2, MS).allocate(1, 64, 1).free(1, 2))
                        .isRegression())
                .isTrue();
    }

    @Test
    void anOlderBaselineIsNotHeldToCountsThatItLacks() {
        Supplier<Profiles> blocking = () ->
                steady("k", 1, MS).call("cuMemcpyHtoD", 1, 0, 1).causing().copy(CopyDirection.HOST_TO_DEVICE, 8, 0, 1);
        Baseline older = summed(blocking.get());
        older.counts().remove(CountKind.BLOCKING_COPIES.label());

        assertThat(Comparison.ofBaselines(List.of(older), List.of(summed(blocking.get())), DEFAULTS, 1)
                        .structure())
                .isEmpty();
    }

    @Test
    void aCpusTimesAreOnlyReportedUnlessAskedForButItsWorkItemsCount() {
        BiFunction<Long, Long, GpuProfile> onACpu = (nanos, items) -> {
            ProfileData data = Profiles.window(100 * MS)
                    .add(
                            RowKind.KERNEL,
                            row -> row.name("k")
                                    .span(0, nanos)
                                    .set(Column.GLOBAL_X, items)
                                    .set(Column.GLOBAL_Y, 1)
                                    .set(Column.GLOBAL_Z, 1))
                    .build()
                    .data();
            return GpuProfile.fromData(new ProfileData(
                    data.origin(),
                    List.of(new DeviceFacts(0, DeviceFacts.nameOfCpu("PoCL"), "", Map.of())),
                    data.window(),
                    data.tables(),
                    Map.of(),
                    List.of(),
                    data.clock()));
        };
        GpuProfile old = onACpu.apply(MS, 64L);

        assertThat(Comparison.of(old, onACpu.apply(9 * MS, 64L)).kernels())
                .extracting(TimeChange::remark)
                .containsExactly("only reported");
        assertThat(Comparison.of(old, onACpu.apply(9 * MS, 64L), DEFAULTS.withMinEffectPercent(100))
                        .isRegression())
                .isTrue();
        assertThat(Comparison.of(old, onACpu.apply(MS, 128L))).hasToString("work-items went from 64 to 128");
    }
}
