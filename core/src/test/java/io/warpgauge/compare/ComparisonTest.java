package io.warpgauge.compare;

import static io.warpgauge.testing.Profiles.MS;
import static io.warpgauge.testing.Profiles.steady;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.warpgauge.CopyDirection;
import io.warpgauge.GpuProfile;
import io.warpgauge.LaunchShape;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.testing.Profiles;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
    private static Comparison compare(Profiles old, Profiles now) {
        return Comparison.of(old.build(), now.build());
    }

    @ParameterizedTest
    @CsvSource({"100001, SAME", "102001, SAME", "104901, SAME", "105003, SLOWER", "94901, FASTER"})
    void aChangeMustReachTheMinimumEffect(long nanos, Verdict verdict) {
        Comparison comparison = compare(steady("k", 20, 100_001), steady("k", 20, nanos));

        assertThat(comparison.kernels().get(0).verdict()).isEqualTo(verdict);
        assertThat(comparison.totals().get(0).verdict()).isEqualTo(verdict);
        assertThat(comparison.isRegression()).isEqualTo(verdict == Verdict.SLOWER);
    }

    @Test
    void aChangeComesWithItsInterval() {
        assertThat(compare(steady("k", 20, 100_001), steady("k", 20, 120_001)))
                .hasToString("k (grid 1x1x1, block 256x1x1) is SLOWER: 100 us to 120 us, +20% (+17.6% to +22.4%)");
    }

    @Test
    void theOptionsMoveTheLimits() {
        GpuProfile old = steady("k", 20, 100_001).build();
        GpuProfile now = steady("k", 20, 108_001).build();

        assertThat(Comparison.of(old, now).isRegression()).isTrue();
        assertThat(Comparison.of(old, now, ComparisonOptions.defaults().withMinEffectPercent(15))
                        .verdict())
                .isEqualTo(Verdict.SAME);
        assertThat(Comparison.of(old, now, ComparisonOptions.defaults().withDriftPercent(10))
                        .verdict())
                .isEqualTo(Verdict.INCONCLUSIVE);
        assertThatThrownBy(() -> ComparisonOptions.defaults().withDriftPercent(Double.NaN))
                .hasMessageContaining("The drift must be finite");
    }

    @Test
    void oneTickOfACoarseClockIsNoSlowdown() {
        assertThat(compare(steady("k", 100, 2048), steady("k", 100, 3072)).isRegression())
                .isFalse();
        assertThat(compare(steady("k", 100, 2048), steady("k", 100, 5120)).isRegression())
                .isTrue();
    }

    @Test
    void oneShortLaunchShowsOnlyALargeSlowdown() {
        assertThat(compare(steady("k", 1, 5001), steady("k", 1, 6001)).verdict())
                .isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(compare(steady("k", 1, 5001), steady("k", 1, 10_001)).verdict())
                .isEqualTo(Verdict.SLOWER);
    }

    @Test
    void aSlowerKernelCannotHideInANewShape() {
        Profiles old = Profiles.window(100 * MS);
        Profiles now = Profiles.window(100 * MS);
        for (long i = 0; i < 10; i++) {
            old.kernel("k", i * 2 * MS, i * 2 * MS + 1001);
            now.kernel("k", i * 2 * MS, i * 2 * MS + 2001, LaunchShape.ofBlock(32));
        }

        assertThat(compare(old, now).kernels())
                .extracting(TimeChange::shape, TimeChange::verdict)
                .containsExactly(tuple("all shapes", Verdict.SLOWER));
    }

    @Test
    void moreWorkFailsAndLessNeverDoes() {
        Map<String, UnaryOperator<Profiles>> additions = Map.of(
                "launches of other went from 0 to 1 (new)", profile -> profile.kernel("other", 9 * MS, 9 * MS + 1),
                "launches of saxpy went from 3 to 4", profile -> profile.kernel("saxpy", 7 * MS, 9 * MS),
                "host-to-device bytes went from 1,000 to 1,001",
                        profile -> profile.copy(CopyDirection.HOST_TO_DEVICE, 1, 0, 1),
                "memsets went from 0 to 1 (new)", profile -> profile.add(RowKind.MEMSET, row -> row.span(0, 1)),
                "synchronisations went from 1 to 2", profile -> profile.call("cuCtxSynchronize", 1, 9 * MS, 10 * MS));

        additions.forEach((expected, more) -> {
            assertThat(compare(Profiles.example(), more.apply(Profiles.example())))
                    .hasToString(expected)
                    .matches(Comparison::isRegression);
            assertThat(compare(more.apply(Profiles.example()), Profiles.example())
                            .isRegression())
                    .as(expected)
                    .isFalse();
        });
    }

    @Test
    void toleratedAndIgnoredWorkPassesInTheTotalToo() {
        GpuProfile old = steady("k", 20, 1001).build();
        ComparisonOptions options =
                ComparisonOptions.defaults().withStructureTolerancePercent(10).ignoring("^tune");

        assertThat(Comparison.of(old, steady("k", 22, 1001).build(), options).isRegression())
                .isFalse();
        assertThat(Comparison.of(old, steady("k", 23, 1001).build(), options).isRegression())
                .isTrue();
        assertThat(Comparison.of(
                                old,
                                steady("k", 20, 1001).kernel("tune_3", 0, 9000).build(),
                                options)
                        .isRegression())
                .isFalse();
    }

    @Test
    void missingDataIsNeverCompared() {
        assertThatThrownBy(() -> compare(Profiles.example(), Profiles.example().losing(2, "no buffer")))
                .hasMessageContaining("2 records were lost");
        assertThatThrownBy(() -> compare(Profiles.example(), Profiles.window(MS)))
                .hasMessageContaining("no device work");
    }

    @Test
    void unchangedNoisySuitesRarelyAlarm() {
        long alarms = IntStream.range(0, 1000)
                .filter(seed -> {
                    Random random = new Random(seed);
                    double[] typical = random.doubles(50)
                            .map(share -> 5e3 * Math.pow(200, share))
                            .toArray();
                    return compare(noisy(typical, random), noisy(typical, random))
                                    .verdict()
                            == Verdict.SLOWER;
                })
                .count();

        System.out.println(alarms + " of 1,000 unchanged suites have a SLOWER");
        assertThat(alarms).isLessThanOrEqualTo(50);
    }

    private static Profiles noisy(double[] typical, Random random) {
        Map<String, long[]> kernels = new HashMap<>();
        for (double nanos : typical) {
            kernels.put(
                    "k" + kernels.size(),
                    LongStream.range(0, 10)
                            .map(i -> Math.round(nanos * (1 + 0.1 * random.nextGaussian())))
                            .toArray());
        }
        return Profiles.ofDurations(kernels);
    }
}
