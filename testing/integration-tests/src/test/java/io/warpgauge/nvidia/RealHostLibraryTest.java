package io.warpgauge.nvidia;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.harness.Command;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.cuda.MetricSet;
import io.warpgauge.testing.Inputs;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** NVIDIA's own host library, through Warpgauge's binding. It needs no GPU. */
class RealHostLibraryTest {
    private static final byte[] ALL_AVAILABLE = new byte[0];

    /** Runs in its own JVM, since a process can bind only one CUPTI. */
    public static void main(String[] arguments) throws Exception {
        MetricSet.bind(Path.of(arguments[0]));
        for (String chip : List.of(arguments).subList(1, arguments.length)) {
            for (Metric.Use use : chip.equals("GA10B")
                    ? List.of(Metric.Use.STANDARD)
                    : List.of(Metric.Use.STANDARD, Metric.Use.GATE, Metric.Use.DIAGNOSIS)) {
                try (MetricSet set = MetricSet.of(chip, ALL_AVAILABLE, use.names())) {
                    System.out.println(use + " on " + chip + " takes " + set.passes + " and lacks "
                            + use.names().stream()
                                    .filter(metric -> !set.metrics().contains(metric)
                                            && (chip.equals("GB100")
                                                    || !Metric.Use.WHERE_PRESENT
                                                            .names()
                                                            .contains(metric)))
                                    .toList());
                }
            }
        }
        for (String metric :
                List.of("smsp__inst_executed.sum", "dram__bites.sum", "dram__bytes", "lts__t_sector_hit_rate.pct")) {
            try (MetricSet set = MetricSet.of(
                    "GH100",
                    ALL_AVAILABLE,
                    Stream.concat(Metric.Use.STANDARD.names().stream(), Stream.of(metric))
                            .toList())) {
                System.out.println(metric + " takes " + set.passes + " with "
                        + (set.metrics().size() - 1));
            } catch (IllegalArgumentException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"12.9", "13.1"})
    void everySetIsAcceptedFromTuringToBlackwell(String version) throws Exception {
        List<String> chips = List.of("TU104", "GA100", "GA102", "AD102", "GH100", "GB100", "GB202");

        String output = run(version, chips, "GA10B").succeeded().output();

        chips.forEach(chip -> assertThat(output)
                .contains("STANDARD on " + chip + " takes 1 and lacks []", "GATE on " + chip + " takes 1 and lacks []")
                .containsPattern("DIAGNOSIS on " + chip + " takes [2-6] and lacks \\[]"));
        assertThat(output)
                .contains(
                        "GA10B takes 1 and lacks [dram__bytes.sum]",
                        "smsp__inst_executed.sum takes 1 with 6",
                        "has no metric named dram__bites.sum.",
                        "has no metric named dram__bytes.",
                        "lts__t_sector_hit_rate.pct takes 2 with 6");
    }

    @Test
    void cupti121IsTooOld() throws Exception {
        assertThat(run("12.1", List.of(), "GH100").output()).contains("this CUPTI is too old for hardware counters");
    }

    private static Command.Result run(String version, List<String> chips, String lastChip) throws Exception {
        return Command.java(
                        "-Xcheck:jni",
                        RealHostLibraryTest.class.getName(),
                        Inputs.cuda(version).resolve("lib/libcupti.so"),
                        chips,
                        lastChip)
                .run();
    }
}
