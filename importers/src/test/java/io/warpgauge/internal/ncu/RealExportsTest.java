package io.warpgauge.internal.ncu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpgauge.CounterStats;
import io.warpgauge.GpuProfile;
import io.warpgauge.KernelStats;
import io.warpgauge.Measured;
import io.warpgauge.diagnosis.Diagnosis;
import io.warpgauge.diagnosis.Finding;
import io.warpgauge.diagnosis.Limit;
import io.warpgauge.diagnosis.Roofline;
import io.warpgauge.internal.counters.CountedLaunches;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.counters.Readings;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Public exports from real GPUs, against what Nsight Compute itself said of each launch. */
class RealExportsTest {
    private record Launch(String file, JsonNode expected, GpuProfile profile, Readings readings) {
        Diagnosis diagnosis() {
            return Diagnosis.from(readings);
        }

        Stream<JsonNode> rules(String pattern) {
            return expected.path("rules")
                    .valueStream()
                    .filter(rule -> rule.path("rule").asText().matches(pattern));
        }

        boolean fired(String pattern, String kind) {
            return rules(pattern)
                    .anyMatch(rule -> rule.path("type").asText().matches("WRN|OPT")
                            && rule.path("kind").asText().matches(kind));
        }
    }

    private static final List<Launch> LAUNCHES = new ArrayList<>();

    @BeforeAll
    static void read() throws IOException {
        Path values = Inputs.export("expected.json");
        JsonNode expected = new ObjectMapper().readTree(values.toFile());
        for (Path file : WholeFiles.under(values.getParent(), 1)) {
            String name = file.getFileName().toString();
            if (name.endsWith(".csv.gz")) {
                GpuProfile profile = GpuProfile.read(file);
                JsonNode launches = expected.required(name.replaceFirst("\\..*", ""));
                assertThat(profile.launchCount().get()).as(name).isEqualTo(launches.size());
                CountedLaunches counted = new CountedLaunches(profile.data());
                for (int row = 0; row < launches.size(); row++) {
                    LAUNCHES.add(new Launch(name, launches.get(row), profile, counted.readings(new int[] {row})));
                }
            }
        }
    }

    /** A report's details page has only some of the raw page's figures. */
    private static boolean isFullest(Launch launch) {
        return !launch.file.matches(".*_[A-Z]{2}\\..*")
                && (launch.file.contains(".raw.")
                        || !Files.exists(Inputs.export("").resolve(launch.file.replace(".details.", ".raw."))));
    }

    private static void expect(Launch launch, JsonNode wanted, double actual, boolean mayLack, String what) {
        String about = what + " of " + launch.file + " " + launch.expected.path("id");
        if (!wanted.isNumber()) {
            assertThat(actual).as(about).isNaN();
        } else if (!Double.isNaN(actual) || !mayLack) {
            // Scaled units are printed to two decimals.
            assertThat(actual)
                    .as(about)
                    .isCloseTo(
                            wanted.asDouble(), within(wanted.asDouble() * (isFullest(launch) ? 1e-4 : 0.01) + 0.006));
        }
    }

    @Test
    void everyFileGivesItsValues() {
        assertThat(LAUNCHES.stream().filter(RealExportsTest::isFullest)).hasSize(120);
        for (Launch launch : LAUNCHES) {
            JsonNode wanted = launch.expected;
            Readings readings = launch.readings;
            boolean partial = !isFullest(launch) && launch.file.contains(".details.");
            expect(launch, wanted.path("durationNs"), readings.get(Metric.DURATION), partial, "duration");
            expect(launch, wanted.path("computePercent"), readings.get(Metric.COMPUTE), partial, "compute");
            expect(launch, wanted.path("memoryPercent"), readings.get(Metric.MEMORY), partial, "memory");
            expect(launch, wanted.path("wavesPerSm"), readings.get(Metric.WAVES), partial, "waves");
            expect(launch, wanted.path("dramBytes"), readings.get(Metric.DRAM_BYTES), partial, "DRAM bytes");
            Map.of("fp16", Metric.HADD, "fp32", Metric.FADD, "fp64", Metric.DADD)
                    .forEach((type, add) -> {
                        List<Metric> three = Stream.of(Metric.values())
                                .dropWhile(metric -> metric != add)
                                .limit(3)
                                .toList();
                        expect(
                                launch,
                                wanted.path("flops").path(type),
                                readings.get(three.get(0))
                                        + readings.get(three.get(1))
                                        + 2 * readings.get(three.get(2)),
                                partial,
                                type);
                    });
            if (isFullest(launch)) {
                assertThat(launch.profile.kernels())
                        .extracting(KernelStats::name)
                        .contains(wanted.path("kernel").asText());
                assertThat(launch.profile.data().devices().get(0).name())
                        .isEqualTo(wanted.path("device").asText(""));
            }
            assertThat(List.of(
                            launch.profile.idlePercent(),
                            launch.profile.window(),
                            launch.profile.copies().count(),
                            launch.profile.leakedBytes()))
                    .noneMatch(Measured::isPresent);
        }
    }

    @Test
    void theLimitIsNsightsWhereverTheExportHasTheFigures() {
        List<Launch> judged = LAUNCHES.stream()
                .filter(launch -> launch.expected.path("verdict").isTextual())
                .toList();
        for (Launch launch : judged) {
            Limit verdict = Limit.valueOf(launch.expected
                    .path("verdict")
                    .asText()
                    .toUpperCase(Locale.ROOT)
                    .replace('-', '_'));
            boolean lacksWaves = launch.expected.path("wavesPerSm").isNull()
                    && (verdict == Limit.LATENCY || verdict == Limit.SMALL_GRID);
            assertThat(launch.diagnosis().limit().map(Optional::of).orElse(Optional.empty()))
                    .as(launch.file)
                    .isEqualTo(lacksWaves ? Optional.empty() : Optional.of(verdict));
        }
        assertThat(judged.stream()
                        .filter(RealExportsTest::isFullest)
                        .filter(launch -> launch.diagnosis().limit().isPresent()))
                .hasSize(38);
    }

    /**
     * A rule ran where it left a row, or where the export has rules, the rule's figures, and a version that has the rule. Findings that only repeat
     * a details page's own rule are left out.
     */
    @ParameterizedTest
    @CsvSource({
        "UNCOALESCED_ACCESS, UncoalescedGlobalAccess, .*, 18",
        "DIVERGENCE, ThreadDivergence, .*, 13",
        "DOUBLE_PRECISION, SOLFPRoofline, fp64, 2",
        "SMALL_GRID, LaunchConfiguration, fewer.*|, 30",
        "PARTIAL_WAVE, LaunchConfiguration, partial.*, 5",
        "LOW_OCCUPANCY, .*Occupancy, .*, 60",
        "STALL, CPIStall.*, .*, 15"
    })
    void findingsAgreeWithNsightsRules(Finding.Kind kind, String rule, String message, int fewestFired) {
        Map<Boolean, List<Launch>> byNsight = LAUNCHES.stream()
                .filter(launch -> isFullest(launch)
                        && launch.rules(".*").findAny().isPresent()
                        && launch.diagnosis().finding(kind).isPresent())
                .filter(launch -> launch.readings.values().keySet().stream()
                                .noneMatch(metric -> metric.name().endsWith("_RULE"))
                        || !Set.of(Finding.Kind.UNCOALESCED_ACCESS, Finding.Kind.DOUBLE_PRECISION)
                                .contains(kind))
                .filter(launch -> ran(kind, rule, launch))
                .collect(Collectors.partitioningBy(launch -> launch.fired(rule, message)));
        byNsight.forEach((fired, launches) -> {
            List<String> differing = launches.stream()
                    .filter(launch -> launch.diagnosis().finding(kind).get().isPresent() != fired)
                    .map(launch -> launch.file + launch.expected.path("id"))
                    .toList();
            System.out.printf(
                    "%s: %d of %d agree where the rule %s %s%n",
                    kind, launches.size() - differing.size(), launches.size(), fired ? "fired" : "passed", differing);
            assertThat(differing).hasSizeLessThanOrEqualTo(launches.size() / 10);
        });
        assertThat(byNsight.get(true)).hasSizeGreaterThanOrEqualTo(fewestFired - 1);
    }

    /** Versions that still say "SOL SM" have no occupancy rule. The two SGEMM reports kept no rule but one on pipes. */
    private static boolean ran(Finding.Kind kind, String rule, Launch launch) {
        return launch.rules(rule).findAny().isPresent()
                || !(launch.file.startsWith("rtx3060-sgemm")
                        || (kind == Finding.Kind.LOW_OCCUPANCY
                                && launch.file.matches("(a100-tree-search|a100-self-join-nodes|rtx3070-scan).*")));
    }

    @Test
    void nearPeakIsNoPraise() throws IOException {
        GpuProfile profile = GpuProfile.read(Inputs.export("rtx3090-gemm-coalescing.raw.csv.gz"));
        Diagnosis naive = profile.kernel("gemm_non_coalesced").diagnosis().get();

        assertThat(naive).hasToString("near the peak of L1, but with wasted work (compute 12%, memory 99% of peak)");
        assertThat(naive.findings())
                .extracting(Finding::kind)
                .containsExactly(Finding.Kind.UNCOALESCED_ACCESS, Finding.Kind.STALL);
        assertThat(profile.kernel("gemm_coalesced").diagnosis().get().toString())
                .doesNotContain("wasted");
        assertThat(naive.roofline()
                                .get()
                                .flopsPerSecond(Roofline.Precision.FP32)
                                .get()
                        * profile.kernel("gemm_non_coalesced").totalTime().get().toNanos()
                        / 1e9)
                .isCloseTo(2 * Math.pow(1024, 3), withinPercentage(1));
        assertThat(GpuProfile.read(Inputs.export("t4-copy-blocked.details.csv.gz"))
                        .kernels()
                        .get(0)
                        .diagnosis()
                        .get()
                        .findings()
                        .get(0)
                        .kind())
                .isEqualTo(Finding.Kind.UNCOALESCED_ACCESS);
    }

    /** Live, nine parts stand in for the two percentages, and means stand in for each instruction's ideal sectors. */
    @Test
    void theLiveSetAgreesWithTheFullOne() {
        List<Boolean> limits = new ArrayList<>();
        for (Launch launch :
                LAUNCHES.stream().filter(RealExportsTest::isFullest).toList()) {
            Map<Metric, Double> values = new EnumMap<>(Metric.class);
            values.putAll(launch.readings.values());
            values.keySet().removeIf(metric -> !metric.isIn(Metric.Use.DIAGNOSIS) && metric != Metric.WAVES);
            Diagnosis live = Diagnosis.from(new Readings(1, values));
            if (live.limit().isPresent()) {
                limits.add(live.limit().equals(launch.diagnosis().limit()));
            }
            if (live.finding(Finding.Kind.UNCOALESCED_ACCESS).isPresent()
                    && launch.readings.has(Metric.BYTES_PER_LOADED_SECTOR)) {
                assertThat(live.finding(Finding.Kind.UNCOALESCED_ACCESS).get().isPresent())
                        .as(launch.file)
                        .isEqualTo(launch.diagnosis()
                                .finding(Finding.Kind.UNCOALESCED_ACCESS)
                                .get()
                                .isPresent());
            }
        }
        System.out.printf(
                "The live set gives the same limit for %d of %d%n", Collections.frequency(limits, true), limits.size());
        assertThat(limits).hasSizeGreaterThan(40).filteredOn(same -> !same).hasSizeLessThanOrEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"en_US", "de_DE", "fr_FR"})
    void everyMetricIsTheSameInEachLocale(String locale) throws IOException {
        for (String page : List.of("raw", "details")) {
            CounterStats plain = GpuProfile.read(Inputs.export("rtx3090-gemm-coalescing." + page + ".csv.gz"))
                    .counters();
            CounterStats local = GpuProfile.read(
                            Inputs.export("rtx3090-gemm-coalescing." + locale + "." + page + ".csv.gz"))
                    .counters();
            // Default units keep two decimals, which is little of a small rate.
            for (String name : plain.metricNames()) {
                plain.metric(name)
                        .map(value -> assertThat(local.metric(name).get())
                                .as(name)
                                .isCloseTo(value, within(0.05 * Math.abs(value) + 0.01)));
            }
        }
    }

    @Test
    void spillsThatOutnumberGlobalAccessesAreFound() throws IOException {
        assertThat(GpuProfile.read(Inputs.export("a40-julia-frb.raw.csv.gz"))
                        .kernels()
                        .get(0)
                        .diagnosis()
                        .get()
                        .findings()
                        .get(0)
                        .kind())
                .isEqualTo(Finding.Kind.LOCAL_MEMORY);
    }
}
