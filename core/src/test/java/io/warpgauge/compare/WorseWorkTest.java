package io.warpgauge.compare;

import static io.warpgauge.testing.Profiles.MS;
import static io.warpgauge.testing.Profiles.ofDurations;
import static io.warpgauge.testing.Profiles.steady;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.CopyDirection;
import io.warpgauge.GpuProfile;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.testing.Profiles;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Changes that must fail although a sum or a median hides them, and changes that must not. */
class WorseWorkTest {
    private static final ComparisonOptions DEFAULTS = ComparisonOptions.defaults();

    private static Comparison compare(Profiles old, Profiles now) {
        return Comparison.of(old.build(), now.build());
    }

    private static long[] same(int launches, long nanos) {
        return LongStream.generate(() -> nanos).limit(launches).toArray();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void workThatStopsOverlappingIsSlower(boolean onSeveralDevices) {
        Profiles old = Profiles.window(MS);
        Profiles now = Profiles.window(8 * MS);
        for (int i = 0; i < 8; i++) {
            old.on(onSeveralDevices ? i % 2 : 0).kernel("k", 0, MS - 1);
            now.on(onSeveralDevices ? i % 2 : 0).kernel("k", i * MS, (i + 1) * MS - 1);
        }

        assertThat(compare(old, now).toString()).startsWith("busy time is SLOWER: 1000 us to 8 ms");
        assertThat(compare(now, old).verdict()).isEqualTo(Verdict.FASTER);
    }

    @Test
    void memoryIsGated() {
        Supplier<Profiles> base =
                () -> steady("k", 5, 1001).allocate(1, 1 << 20, 1).free(1, 2);

        assertThat(compare(base.get(), base.get()).structure()).isEmpty();
        assertThat(compare(base.get(), steady("k", 5, 1001).allocate(1, 1 << 20, 1)))
                .hasToString("leaked bytes went from 0 to 1,048,576 (new)");
        assertThat(compare(
                        base.get(), steady("k", 5, 1001).allocate(1, 1 << 30, 1).free(1, 2)))
                .hasToString("peak allocated bytes went from 1,048,576 to 1,073,741,824");
        assertThat(compare(base.get(), base.get().allocate(1, 64, 3).free(1, 4)))
                .hasToString("allocations went from 1 to 2");
        assertThat(compare(base.get().lacking(Capability.ALLOCATIONS, "refused"), base.get())
                        .isRegression())
                .as("what one side didn't record")
                .isFalse();
    }

    @Test
    void oneLongLaunchShowsAModestSlowdown() {
        assertThat(compare(steady("k", 1, 10 * MS), steady("k", 1, 24 * MS)).verdict())
                .isEqualTo(Verdict.SLOWER);
        assertThat(compare(steady("k", 1, 10 * MS), steady("k", 1, 11 * MS + 1)).verdict())
                .isEqualTo(Verdict.SLOWER);
        assertThat(compare(steady("ncclKernel_AllReduce", 1, 10 * MS), steady("ncclKernel_AllReduce", 1, 13 * MS))
                        .isRegression())
                .as("it waits for its peers")
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 6, 40})
    void launchesOfMixedSizesAreHeldToTheirOwnEarlierTimes(int launches) {
        long[] mixed =
                LongStream.range(0, launches).map(i -> 10_001L << (i * 5 % 12)).toArray();
        long[] reversed = IntStream.range(0, launches)
                .mapToLong(i -> mixed[launches - 1 - i])
                .toArray();
        Profiles old = ofDurations(Map.of("k", mixed));

        assertThat(compare(
                                old,
                                ofDurations(Map.of(
                                        "k",
                                        Arrays.stream(mixed)
                                                .map(nanos -> 2 * nanos)
                                                .toArray())))
                        .verdict())
                .isEqualTo(Verdict.SLOWER);
        assertThat(compare(old, ofDurations(Map.of("k", reversed))).verdict()).isEqualTo(Verdict.SAME);
    }

    @Test
    void aKernelThatIsSlowInOnlySomeLaunchesIsSlower() {
        long[] spiky = IntStream.range(0, 120)
                .mapToLong(i -> i % 6 == 0 ? 300_001 : 10_001)
                .toArray();

        assertThat(compare(
                                ofDurations(Map.of("k", same(120, 10_001), "large", same(20, 10 * MS))),
                                ofDurations(Map.of("k", spiky, "large", same(20, 10 * MS))))
                        .toString())
                .startsWith("k (grid")
                .contains("is SLOWER");
    }

    @Test
    void aToleratedWaitExcusesNoGpuTime() {
        UnaryOperator<Profiles> waiting =
                profile -> profile.call("cuCtxSynchronize", 1, 0, 1).call("cuCtxSynchronize", 1, 2, 3);
        Profiles old = waiting.apply(Profiles.window(MS).copy(CopyDirection.HOST_TO_DEVICE, 8, 0, 1001));
        Profiles now = waiting.apply(Profiles.window(MS).copy(CopyDirection.HOST_TO_DEVICE, 8, 0, 1491))
                .call("cuCtxSynchronize", 1, 4, 5);
        for (int i = 1; i < 20; i++) {
            old.copy(CopyDirection.HOST_TO_DEVICE, 8, i * 2000L, i * 2000L + 1001);
            now.copy(CopyDirection.HOST_TO_DEVICE, 8, i * 2000L, i * 2000L + 1491);
        }

        assertThat(Comparison.of(old.build(), now.build(), DEFAULTS.withStructureTolerancePercent(50))
                        .toString())
                .startsWith("total GPU time is SLOWER");
    }

    @Test
    void fusingKernelsIsNoRegressionUnlessItCostsTime() {
        Profiles separate = ofDurations(Map.of("a", same(10, 200_001), "b", same(10, 200_001)));

        assertThat(compare(separate, steady("fused", 10, 100_001)))
                .matches(fused -> !fused.isRegression() && fused.verdict() == Verdict.FASTER);
        assertThat(compare(separate, steady("fused", 10, 500_001)).isRegression())
                .isTrue();
        assertThat(compare(separate, steady("split", 30, 130_001)).isRegression())
                .as("more launches in the same time")
                .isTrue();
    }

    @Test
    void aNegligibleSlowdownIsListedUntilManyAddUp() {
        IntFunction<Profiles> slowing = slowed -> {
            Map<String, long[]> kernels = new HashMap<>(Map.of("large", same(10, 10 * MS)));
            IntStream.range(0, 30).forEach(i -> kernels.put("small" + i, same(10, i < slowed ? 19_001 : 10_001)));
            return ofDurations(kernels);
        };
        Comparison one = compare(slowing.apply(0), slowing.apply(1));

        assertThat(one.kernels().get(0).verdict()).isEqualTo(Verdict.SLOWER);
        assertThat(one.isRegression()).isFalse();
        assertThat(compare(slowing.apply(0), slowing.apply(28)).isRegression()).isTrue();
        assertThat(Comparison.of(slowing.apply(0).build(), slowing.apply(1).build(), DEFAULTS.withNegligiblePercent(0))
                        .isRegression())
                .isTrue();
    }

    @Test
    void aSingleRunsElapsedTimeIsReportedAndGatedOnRequest() {
        GpuProfile old = Profiles.window(2 * MS).kernel("k", 0, MS).build();
        GpuProfile stalled = Profiles.window(22 * MS).kernel("k", 0, MS).build();
        ComparisonOptions gated = DEFAULTS.withElapsedPercent(25);

        assertThat(Comparison.of(old, stalled).isRegression()).isFalse();
        assertThat(Comparison.of(old, stalled).elapsed().orElseThrow().newTime())
                .hasMillis(22);
        assertThat(Comparison.of(old, stalled, gated).toString()).startsWith("elapsed time is SLOWER");
        assertThat(Comparison.of(old, stalled, gated.withElapsedFloor(Duration.ofMillis(21)))
                        .isRegression())
                .isFalse();
        assertThat(Comparison.of(old, stalled, gated.ignoringElapsed()).isRegression())
                .isFalse();
    }

    private static GpuProfile repeatsOf(long elapsedNanos, boolean stacks) {
        Profiles profile = Profiles.window(400 * MS);
        for (long start = 0; start < 400 * MS; start += 20 * MS) {
            long from = start;
            profile.repeat(
                    "series 1", from, from + elapsedNanos, () -> profile.kernel("k", from + 1000, from + 11_001));
        }
        if (stacks) {
            profile.add(RowKind.CALL_SITE, row -> row.set(Column.CORRELATION, 1).name("Model.step"));
        }

        return profile.build();
    }

    @ParameterizedTest
    @CsvSource({
        "30, false, 120, false, SLOWER",
        "30, true, 120, true, SLOWER",
        "30, false, 120, true, INCONCLUSIVE",
        "30, false, 5000, true, SLOWER",
        "30, false, 31, true, SAME",
        "120, true, 30, false, INCONCLUSIVE",
        "30, true, 120, false, SLOWER"
    })
    void theTimeThatStacksTakeIsNoVerdict(
            long oldMicros, boolean oldStacks, long newMicros, boolean newStacks, Verdict expected) {
        Comparison comparison =
                Comparison.of(repeatsOf(1000 * oldMicros, oldStacks), repeatsOf(1000 * newMicros, newStacks));

        assertThat(comparison.elapsed().orElseThrow().verdict()).isEqualTo(expected);
        assertThat(comparison.isRegression()).as("%s", comparison).isEqualTo(expected == Verdict.SLOWER);
        assertThat(comparison.isUndecidedByStacks()).isEqualTo(expected == Verdict.INCONCLUSIVE);
        assertThat(comparison.notes().toString().contains("recorded Java stacks"))
                .isEqualTo(oldStacks != newStacks);
    }

    @Test
    void ignoringEverythingIsAnError() {
        assertThatThrownBy(() -> DEFAULTS.ignoring("")).hasMessageContaining("would leave out every kernel");
        assertThatThrownBy(() -> Comparison.of(
                        steady("k", 5, 1001).build(), steady("k", 5, 9001).build(), DEFAULTS.ignoring(".*")))
                .hasMessageContaining("all of its GPU work is in kernels that are ignored");
    }

    @ParameterizedTest
    @CsvSource({
        "100, 107, SLOWER",
        "100 99 101 100 108, 107, SAME",
        "100 99 101 100 108, 112, SLOWER",
        "100 99 101 100 100, 107 101, SAME",
        "100 99 101 100 100, 107 108, SLOWER",
        "100 99 101 100 100, 80 120, SAME",
        "100 99 101 100 100, 80 81, FASTER"
    })
    void oldRunsGiveTheSpreadAndNewRunsMustAgree(String old, String now, Verdict verdict) {
        Function<String, List<Baseline>> runs = micros -> Arrays.stream(micros.split(" ", -1))
                .map(each -> Baseline.of(
                        steady("k", 20, 1000 * Long.parseLong(each) + 1).build().data()))
                .toList();

        assertThat(Comparison.ofBaselines(runs.apply(old), runs.apply(now), DEFAULTS, 1)
                        .verdict())
                .isEqualTo(verdict);
    }

    @Test
    void underAnAutotunerKernelsComeAndGoButTheTotalIsStillJudged() {
        GpuProfile old = ofDurations(Map.of("a", same(10, 100_001), "shared", same(10, 100_001)))
                .build();
        Function<Map<String, long[]>, Boolean> regresses =
                kernels -> Comparison.of(old, ofDurations(kernels).build(), DEFAULTS.autotuned())
                        .isRegression();

        assertThat(regresses.apply(Map.of("b", same(20, 50_001), "shared", same(10, 100_001))))
                .isFalse();
        assertThat(regresses.apply(Map.of("b", same(20, 70_001), "shared", same(10, 100_001))))
                .isTrue();
        assertThat(regresses.apply(Map.of("b", same(20, 30_001), "shared", same(11, 120_001))))
                .isTrue();
    }
}
