package io.warpgauge.internal.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** docs/performance.md gives the method and the figures. */
class ChangesTest {
    private static final int STRETCH = 30;

    private static List<Change> changes(int runs, IntToDoubleFunction level) {
        Random random = new Random(1);
        return Changes.in(IntStream.range(0, runs)
                .mapToLong(run -> Math.round(1e5 * level.applyAsDouble(run) * (1 + 0.003 * random.nextGaussian())))
                .toArray());
    }

    @Test
    void eachOfSeveralStepsIsFoundAtItsRun() {
        List<Change> found = changes(200, run -> run < 40 ? 1 : run < 48 ? 1.2 : run < 195 ? 1 : 0.95);

        assertThat(found).allMatch(Change::isStep).extracting(Change::from).containsExactly(40, 48, 195);
        assertThat(found.get(0).percent()).isCloseTo(20, within(0.5));
        assertThat(found.get(2).percent()).isCloseTo(-5, within(0.5));
    }

    @Test
    void whatIsSmallOrHasNotLastedIsNoChange() {
        assertThat(changes(60, run -> run < 30 ? 1 : 1.02)).isEmpty();
        assertThat(changes(60, run -> run >= 30 && run < 33 ? 2 : 1)).isEmpty();
        assertThat(changes(60, run -> run < 58 ? 1 : 2)).isEmpty();
        assertThat(changes(9, run -> run < 4 ? 1 : 2)).isEmpty();
        assertThat(Changes.in(new long[40])).isEmpty();
    }

    @Test
    void aStepIsNeverPutAtARunBeforeIt() {
        for (int runsSince = 1; runsSince <= 8; runsSince++) {
            assertThat(changes(30 + runsSince, run -> run < 30 ? 1 : 1.1))
                    .as("%d runs since", runsSince)
                    .extracting(Change::from)
                    .isEqualTo(runsSince < 5 ? List.of() : List.of(30));
        }
    }

    @Test
    void aCreepIsOneChangeHoweverSteepAndWhetherOrNotItHasEnded() {
        for (double perRun : new double[] {0.002, 0.01, 0.03}) {
            for (int runs : new int[] {90, 300}) {
                assertThat(changes(runs, run -> Math.exp(perRun * Math.max(0, Math.min(run - 49, 40)))))
                        .as("%s a run, of %d", perRun, runs)
                        .singleElement()
                        .satisfies(creep -> {
                            assertThat(creep.from()).isCloseTo(50, within(3));
                            assertThat(creep.until()).isCloseTo(89, within(3));
                            assertThat(creep.percent()).isCloseTo(100 * Math.expm1(40 * perRun), within(2.0));
                        });
            }
        }
    }

    @Test
    void onARealHistoryItFindsStepsAndRarelyInventsOne() throws IOException {
        List<long[]> steady = steadyStretches();
        Random random = new Random(1);
        int alarms = 0;
        int steps = 0;
        int creeps = 0;
        for (long[] stretch : steady) {
            alarms += Changes.in(stretch).isEmpty() ? 0 : 1;
            int at = 7 + random.nextInt(15);
            steps += Changes.in(scaled(stretch, run -> run < at ? 1 : 1.1)).stream()
                            .anyMatch(change ->
                                    change.isStep() && change.percent() > 0 && Math.abs(change.from() - at) <= 1)
                    ? 1
                    : 0;
            creeps += Changes.in(scaled(stretch, run -> 1 + 0.005 * Math.max(0, run - 9))).stream()
                            .anyMatch(change -> !change.isStep() && Math.abs(change.from() - 10) <= 3)
                    ? 1
                    : 0;
        }
        System.out.printf(
                "Of %d steady stretches, %d had a change; %d steps and %d creeps were found%n",
                steady.size(), alarms, steps, creeps);

        assertThat(steady).hasSizeGreaterThan(1000);
        assertThat((double) alarms / steady.size()).isLessThanOrEqualTo(0.05);
        assertThat((double) steps / steady.size()).isGreaterThanOrEqualTo(0.9);
    }

    private static long[] scaled(long[] times, IntToDoubleFunction factor) {
        return IntStream.range(0, times.length)
                .mapToLong(run -> Math.round(times[run] * factor.applyAsDouble(run)))
                .toArray();
    }

    private static List<long[]> steadyStretches() throws IOException {
        List<long[]> steady = new ArrayList<>();
        for (JsonNode benchmark :
                new ObjectMapper().readTree(Inputs.drift("cudajl_166_runs.json").toFile())) {
            double[] runs = benchmark
                    .valueStream()
                    .mapToDouble(run -> run.asDouble(Double.NaN))
                    .toArray();
            for (int from = 0; from + STRETCH <= runs.length; from++) {
                double[] stretch = Arrays.copyOfRange(runs, from, from + STRETCH);
                double[] thirds = DoubleStream.of(median(stretch, 0), median(stretch, 10), median(stretch, 20))
                        .sorted()
                        .toArray();
                if (Arrays.stream(stretch).allMatch(Double::isFinite) && thirds[2] <= 1.01 * thirds[0]) {
                    steady.add(Arrays.stream(stretch).mapToLong(Math::round).toArray());
                }
            }
        }
        return steady;
    }

    private static double median(double[] runs, int from) {
        double[] sorted = Arrays.stream(runs, from, from + 10).sorted().toArray();
        return (sorted[4] + sorted[5]) / 2;
    }

    @Test
    void anEarlyStepOrTwoCloseOnesMakeNoCreep() {
        for (int at = 1; at < 5; at++) {
            int early = at;
            assertThat(changes(20, run -> run < early ? 1 : 1.3)).isEmpty();
            for (double between : new double[] {2, 1.25}) {
                List<Change> found = changes(33, run -> run < 15 ? 1 : run < 15 + early ? between : 1.5);
                assertThat(found)
                        .as("%d runs at %s", early, between)
                        .allMatch(Change::isStep)
                        .extracting(Change::from)
                        .isEqualTo(between < 1.5 && early >= 3 ? List.of(15, 15 + early) : List.of(15));
                assertThat(found.get(found.size() - 1).afterNanos()).isCloseTo(1.5e5, within(1e3));
            }
        }
    }

    @Test
    void aSecondRegressionDoesNotHideTheFirst() {
        assertThat(changes(28, run -> run < 20 ? 1 : run < 24 ? 1.5 : 2))
                .extracting(Change::from)
                .containsExactly(20);
        assertThat(changes(32, run -> run < 20 ? 1 : run < 24 ? 1.5 : run < 28 ? 2 : 3))
                .extracting(Change::from)
                .containsExactly(20, 24);
        assertThat(changes(28, run -> run < 12 ? 1 : run < 16 ? 1.3 : 1.7))
                .extracting(Change::from)
                .containsExactly(12, 16);
    }
}
