package io.warpgauge.internal.cli;

import io.warpgauge.GpuDevice;
import io.warpgauge.Measured;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.internal.sensors.SampleJson;
import io.warpgauge.internal.sensors.Sensors;
import io.warpgauge.internal.settings.Api;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.text.Arguments;
import io.warpgauge.internal.text.JsonFigures;
import io.warpgauge.internal.text.Printable;
import io.warpgauge.internal.text.Units;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.GpuTracker;
import io.warpgauge.telemetry.SampleStore;
import io.warpgauge.telemetry.Sensor;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code warpgauge monitor}. */
@Command(name = "monitor", description = "Shows the GPUs' sensors until it is interrupted.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class MonitorCommand implements Callable<Integer> {

    @Spec
    CommandSpec spec;

    @Option(names = "--samples", paramLabel = "N", description = "Stop after this many of each device.")
    long samples = Long.MAX_VALUE;

    @Option(names = "--interval-millis", paramLabel = "MILLIS", description = "Time between samples (default: 1000).")
    int intervalMillis = 1000;

    @Option(names = "--device", paramLabel = "ID", description = "Show only this device.")
    @Nullable
    Integer only;

    @Option(names = "--json", description = "Print a line of JSON for each sample.")
    boolean json;

    @Override
    public Integer call() throws InterruptedException, UnavailableException {
        Arguments.requirePositive("--samples", samples);
        Arguments.requirePositive("--interval-millis", intervalMillis);
        Gpu.backendOf(Api.CUDA).allowOwnContexts();
        try (GpuTracker tracker = Trackers.open()) {
            tracker.setStore(SampleStore.inMemory(1));
            List<GpuDevice> devices = tracker.devices().stream()
                    .filter(device -> only == null || only == device.id())
                    .toList();
            if (devices.isEmpty()) {
                throw new IllegalArgumentException(
                        "There is no device " + only + ". The devices are " + tracker.devices());
            }
            return watch(tracker, devices, spec.commandLine().getOut());
        }
    }

    private int watch(GpuTracker tracker, List<GpuDevice> devices, PrintWriter out) throws InterruptedException {
        boolean redraws = !json && samples == Long.MAX_VALUE && Progress.isTerminal(1);
        if (!json) {
            out.println(row(
                    "Time",
                    "GPU",
                    "Name",
                    "Busy",
                    "Memory (MiB)",
                    "Temp",
                    "Power",
                    "Fan",
                    "SM MHz",
                    "Mem MHz",
                    "Throttled"));
        }
        int status = 0;
        for (long round = 0; round < samples && !out.checkError(); round++) {
            if (round > 0) {
                Thread.sleep(intervalMillis);
                out.print(redraws ? "\033[" + devices.size() + "F\033[J" : "");
            }
            for (GpuDevice device : devices) {
                Measured<GpuSample> read = tracker.sampleNow(device.id());
                if (!read.isPresent()) {
                    Warnings.once(read.reason());
                    status = Main.FAILED_CHECK;
                }
                GpuSample sample = read.orElse(
                        GpuSample.builder(Instant.now(), device.id()).build());
                out.println(
                        json
                                ? SampleJson.of(sample).put("name", JsonFigures.orNull(device.name()))
                                : row(device, sample));
            }
        }
        return status;
    }

    private static String row(GpuDevice device, GpuSample sample) {
        return row(
                LocalTime.ofInstant(sample.time(), ZoneId.systemDefault())
                        .format(DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT)),
                Integer.toString(device.id()),
                TextReport.cut(Printable.of(device.name().orElse("-")), 24),
                cell(sample, Sensor.UTILIZATION_PERCENT, percent -> percent + "%"),
                cell(sample, Sensor.USED_MEMORY_BYTES, bytes -> Units.count(bytes >> 20)) + " / "
                        + cell(sample, Sensor.TOTAL_MEMORY_BYTES, bytes -> Units.count(bytes >> 20)),
                cell(sample, Sensor.TEMPERATURE_CELSIUS, celsius -> celsius + " C"),
                cell(sample, Sensor.POWER_MILLIWATTS, milliwatts -> Math.round(milliwatts / 1e3) + " W"),
                cell(sample, Sensor.FAN_PERCENT, percent -> percent + "%"),
                cell(sample, Sensor.SM_CLOCK_MEGAHERTZ, String::valueOf),
                cell(sample, Sensor.MEMORY_CLOCK_MEGAHERTZ, String::valueOf),
                sample.throttleReasons()
                        .map(reasons -> reasons.isEmpty() ? "no" : Sensors.describe(reasons))
                        .orElse("-"));
    }

    private static String cell(GpuSample sample, Sensor sensor, Function<Long, String> format) {
        return sample.get(sensor).map(format).orElse("-");
    }

    private static String row(Object... cells) {
        return String.format(Locale.ROOT, "%-8s %3s %-24s %5s %21s %5s %7s %5s %8s %8s  %s", cells);
    }
}
