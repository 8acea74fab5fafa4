package io.warpgauge.internal.kineto;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.warpgauge.GpuProfile;
import io.warpgauge.compare.Comparison;
import io.warpgauge.compare.Verdict;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.figures.Medians;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.testing.Inputs;
import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The gate's errors on the noise of real GPUs. docs/performance.md gives the figures. */
class RecordedNoiseTest {
    @Test
    void halvesOfARunAgreeAndATenthMoreIsCaught() throws IOException {
        List<long[]> groups = groups();
        int falseAlarms = 0;
        int caught = 0;
        for (long[] nanos : groups) {
            long[] first = Arrays.copyOf(nanos, nanos.length / 2);
            long[] second = Arrays.copyOfRange(nanos, nanos.length / 2, nanos.length);
            falseAlarms += slower(first, second) + slower(second, first);
            caught += slower(
                    first,
                    Arrays.stream(second).map(each -> Math.round(each * 1.1)).toArray());
        }

        System.out.println(groups.size() + " groups: " + falseAlarms + " false alarms, " + caught + " caught");
        assertThat(groups).hasSize(51);
        assertThat(falseAlarms / (2.0 * groups.size())).isLessThanOrEqualTo(0.01);
        assertThat((double) caught / groups.size()).isGreaterThanOrEqualTo(0.85);
    }

    private static int slower(long[] old, long[] now) {
        Comparison comparison = Comparison.of(
                Profiles.ofDurations(Map.of("k", old)).build(),
                Profiles.ofDurations(Map.of("k", now)).build());
        return comparison.kernels().get(0).verdict() == Verdict.SLOWER ? 1 : 0;
    }

    private static List<long[]> groups() throws IOException {
        List<long[]> groups = new ArrayList<>();
        for (Map.Entry<String, JsonNode> recording : Inputs.allExpected().properties()) {
            if (!recording.getKey().contains("_ranks/")) {
                Table table = GpuProfile.read(Inputs.recording(recording.getKey()))
                        .data()
                        .table(RowKind.KERNEL);
                table
                        .rows()
                        .filter(row -> table.isTimed(row) && !KernelNames.isCollective(table.name(row)))
                        .boxed()
                        .sorted(Comparator.comparingLong(table::start))
                        .collect(Collectors.groupingBy(
                                row -> table.name(row)
                                        + (table.shape(row) == null
                                                ? ""
                                                : List.of(
                                                        table.shape(row).grid(),
                                                        table.shape(row).block())),
                                Collectors.mapping(table::nanos, Collectors.toList())))
                        .values()
                        .stream()
                        .filter(nanos -> nanos.size() >= 40 && Medians.of(nanos) >= 5000)
                        .forEach(nanos -> groups.add(
                                nanos.stream().mapToLong(Long::longValue).toArray()));
            }
        }
        return groups;
    }
}
