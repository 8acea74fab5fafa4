package io.warpgauge.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpgauge.GpuProfile;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.telemetry.Sensor;
import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GpuReportsTest {
    private final GpuProfile profile = Profiles.window(2000 * Profiles.MS)
            .kernel("k", 0, 1000, Profiles.SHAPE.withGrid(30, 1, 1))
            .counters(Map.of(Metric.WARPS_ACTIVE.id(), 31.0, "own.sum", 7.0))
            .kernel("other", 0, 1, null)
            .add(
                    RowKind.TRAFFIC,
                    row -> row.name("k").set(Column.READ_BYTES, 3000).set(Column.WRITTEN_BYTES, 2000))
            .add(RowKind.BUFFER, row -> row.name("x").set(Column.BYTES, 1000))
            .add(RowKind.BUFFER, row -> row.name("weights").set(Column.BYTES, 3000))
            .sample(1500 * Profiles.MS, Map.of(Sensor.POWER_MILLIWATTS, 99_000L))
            .build();

    @Test
    void theBriefTableKeepsTheEstimateApartFromTheMeasurement() {
        assertThat(GpuReports.kernels(profile)).isEqualTo("""
                Kernel metrics of made up
                  Kernel  Launches  Theoretical occ.  Estimated occ.  Waves/SM  Bandwidth  Achieved occ.
                  k              1               75%           37.5%       0.5     5 GB/s            31%
                  other          1                 -               -         -          -              -""");
    }

    @Test
    void theFullReportHasEveryPart() {
        assertThat(GpuReports.full(profile))
                .contains(
                        GpuReports.timing(profile),
                        GpuReports.kernels(profile),
                        GpuReports.kernelDetails(profile),
                        GpuReports.memory(profile),
                        GpuReports.device(profile),
                        "Achieved occupancy, estimated from the grid: 37.5%",
                        "estimated from the grid: absent (the recording has no launch shape for other)",
                        "3,000 bytes read, 2,000 bytes written; 5 GB/s, 50% of peak",
                        "Counters over 1 launch: Achieved occ. 31%, own.sum 7",
                        "weights  3,000    75%\n  x        1,000    25%\n  in all   4,000",
                        "SMs: 10",
                        "Power: peak 99 W");
    }

    @Test
    void theJsonHasTheSameFigures() throws IOException {
        JsonNode json = new ObjectMapper().readTree(GpuReports.json(profile));

        assertThat(Stream.of(
                                "/kernels/0/estimatedOccupancyPercent",
                                "/kernels/0/wavesPerSm",
                                "/kernels/0/bytesPerSecond",
                                "/kernels/0/counters/achievedOccupancyPercent",
                                "/kernels/0/counters/dramBytes",
                                "/kernels/0/counters/metrics/own.sum",
                                "/kernels/1/counters",
                                "/buffers/1/bytes",
                                "/deviceDetails/0/smCount",
                                "/deviceDetails/0/sensors/peakPowerWatts")
                        .map(pointer -> json.at(pointer).toString()))
                .containsExactly("37.5", "0.5", "5000000000", "31.0", "null", "7.0", "null", "3000", "10", "99.0");
    }

    @Test
    void withoutAGpuEachPartGivesTheReason() {
        assertThat(GpuReports.full(Profiles.window(0)
                                .lacking(Capability.DEVICE_WORK, "no driver")
                                .build())
                        .lines()
                        .filter(line -> line.endsWith("no driver")))
                .hasSize(5);
    }
}
