package io.warpgauge.internal.cli;

import static io.warpgauge.testing.Profiles.steady;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several runs on each side, and JMH's own results. */
class CompareRunsTest {
    @TempDir
    Path folder;

    private Path run(String name, long micros) throws IOException {
        Path file = folder.resolve(name);
        steady("k", 20, 1000 * micros + 1).build().write(file);
        return name.contains("/") ? file.getParent() : file;
    }

    @ParameterizedTest
    @ValueSource(strings = {".json", "/test.json"})
    void filesOrFoldersCanBeSeveralRuns(String ending) throws IOException {
        Path a = run("a" + ending, 100);
        Path b = run("b" + ending, 107);
        Path c = run("c" + ending, 99);
        Path slow = run("d" + ending, 120);

        assertThat(Invoked.with("compare", a, b).status()).isEqualTo(1);
        assertThat(Invoked.with("compare", "--old", a, b, c, "--new", b).status())
                .isZero();
        assertThat(Invoked.with("compare", "--old", a, b, c, "--new", slow, a).status())
                .isZero();
        assertThat(Invoked.with("compare", "--old", a, b, c, "--new", slow, slow)
                        .status())
                .isEqualTo(1);
        Invoked.with("compare", a, "--new", b).wasRefused("Give OLD and NEW, or else both --old and --new");
        Invoked.with("compare", a, slow, "--ignore", "").wasRefused("would leave out every kernel");
    }

    @Test
    void anUnclearResultFailsOnRequest() throws IOException {
        Path old = folder.resolve("old.json");
        Path now = folder.resolve("new.json");
        steady("k", 1, 20_001).build().write(old);
        steady("k", 1, 23_001).build().write(now);

        assertThat(Invoked.with("compare", old, now).succeeded()).contains("INCONCLUSIVE");
        assertThat(Invoked.with("compare", old, now, "--fail-on-inconclusive").status())
                .isEqualTo(1);
    }

    private Path jmh(String name, String unit, String scores, String gpu) throws IOException {
        return Files.writeString(
                folder.resolve(name),
                "[{\"jmhVersion\": \"1.37\", \"benchmark\": \"a.B.run\", \"mode\": \"thrpt\", \"params\": {\"n\": \"8\"},"
                        + "\"primaryMetric\": {\"scoreUnit\": \"" + unit + "\", " + scores
                        + "}, \"secondaryMetrics\": {" + gpu + "}}]");
    }

    @Test
    void jmhResultsAreComparedByScoreAndByGpuResults() throws IOException {
        String scores = "\"rawData\": [[1100, 1110], [1090, 1100]]";
        String gpu =
                "\"gpu.launches.norm\": {\"rawData\": [[2, 2], [2, 2]]}, \"gpu.kernel.time.norm\": {\"rawData\": [[50, 50], [50, 50]]}";
        Path old = jmh("old.json", "ops/s", scores, gpu);
        Function<Path, Invoked> against = now -> Invoked.with("compare", old, now);

        assertThat(against.apply(jmh("1.json", "ops/ms", "\"rawData\": [[1.0, 1.01], [1.02, 1.0]]", gpu))
                        .succeeded())
                .contains("a.B.run n=8 thrpt: SAME");
        assertThat(against.apply(jmh("2.json", "ops/s", "\"rawData\": [[100, 101], [99, 100]]", gpu))
                        .out())
                .contains("REGRESSION", "elapsed time is SLOWER");
        assertThat(against.apply(jmh("3.json", "ops/s", scores, gpu.replace("50", "56")))
                        .out())
                .contains("total GPU time is SLOWER");
        assertThat(against.apply(jmh("4.json", "ops/s", scores, gpu.replace('2', '3')))
                        .out())
                .contains("launches went from 2 to 3");
        assertThat(against.apply(jmh(
                                "5.json",
                                "ms/op",
                                "\"rawDataHistogram\": [[[[9, 1], [11, 1]], [[10, 5]]], [[[10, 1]], [[10.1, 1]]]]",
                                gpu))
                        .out())
                .contains("elapsed time is SLOWER", "to 10.0");
        against.apply(jmh("6.json", "ops/s", scores, ""))
                .wasRefused("only one of the runs has the results of -prof gpu");
        against.apply(jmh("7.json", "ops/s", scores, gpu.replace("[50, 50]]", "[50]]")))
                .wasRefused("some iterations have no gpu.kernel.time.norm");
    }

    private static Invoked compareCase(String name, Object... options) {
        Path cases = Inputs.checkout().resolve("cli/src/test/resources/cases");
        return Invoked.with(Stream.concat(
                        Stream.of("compare", cases.resolve(name + "_old.json"), cases.resolve(name + "_new.json")),
                        Stream.of(options))
                .toArray());
    }

    @Test
    void aHeadlineAgreesWithItsOnlyRow() {
        assertThat(compareCase("jmh_unsure", "--fail-on-inconclusive"))
                .matches(unsure -> unsure.status() == 1 && unsure.out().contains(": INCONCLUSIVE, as elapsed time"));
    }

    @Test
    void aNodeThatMovedToTheCpuIsNoGain() throws IOException {
        assertThat(compareCase("ort_fallback").out()).contains("REGRESSION, as Resize nodes on the CPU went from 0 to");
        assertThat(compareCase("ort_fallback", "--json")
                        .json()
                        .at("/tests/0/verdict")
                        .asText())
                .isEqualTo("SLOWER");
    }

    @Test
    void aBenchmarkThatEndedEarlyIsNotCompared() throws IOException {
        Path whole = jmh("old.json", "ops/s", "\"rawData\": [[100, 101, 100]]", "");
        Path cut = jmh("new.json", "ops/s", "\"rawData\": [[900]]", "");
        Files.writeString(
                cut, Files.readString(cut).replace("\"mode\"", "\"forks\": 1, \"measurementIterations\": 3, \"mode\""));

        Invoked.with("compare", whole, cut).wasRefused("it failed after 1 of its 3 iterations");
    }

    @Test
    void jmhResultsOfOtherJdksOrBatchesAreNotPooled() throws IOException {
        String entry =
                "{\"jmhVersion\": \"1.37\", \"benchmark\": \"a.B.run\", \"mode\": \"ss\", \"jdkVersion\": \"%s\", \"measurementBatchSize\": %d, \"primaryMetric\": {\"scoreUnit\": \"ms/op\", \"rawData\": [[%3$d, %3$d.01, %3$d, %3$d.02]]}}";
        Path old = Files.writeString(
                folder.resolve("old.json"),
                List.of(entry.formatted("17.0.1", 1, 2), entry.formatted("21", 1, 5))
                        .toString());
        Path now = Files.writeString(
                folder.resolve("new.json"),
                List.of(entry.formatted("17.0.2", 1, 4), entry.formatted("21", 1, 5))
                        .toString());
        assertThat(Invoked.with("compare", old, now).out()).contains("on JDK 17: REGRESSION", "on JDK 21: SAME");

        Files.writeString(old, List.of(entry.formatted("21", 10, 20)).toString());
        Files.writeString(now, List.of(entry.formatted("21", 1, 4)).toString());
        Invoked.with("compare", old, now).wasRefused("Nothing was compared");
    }
}
