package io.warpgauge.internal.cli;

import io.warpgauge.GpuDevice;
import io.warpgauge.LaunchShape;
import io.warpgauge.Measured;
import io.warpgauge.Occupancy;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Backend;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.internal.text.Units;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code warpgauge doctor}. It takes the same steps as a test, so what it finds is what a test would. */
@Command(
        name = "doctor",
        description = "Says what was found on this machine, what will work, and the cure for what won't.")
@SuppressWarnings("NullAway.Init") // picocli sets the field
final class DoctorCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Override
    public Integer call() {
        Settings settings = Settings.current();
        found(
                "Java",
                System.getProperty("java.version") + " on " + System.getProperty("os.name") + " "
                        + System.getProperty("os.arch"));
        Gpu gpu = Gpu.attachQuietly(settings, Detail.FULL);
        if (settings.is(Setting.ENABLED)) {
            describeDriver(settings);
        }
        if (!gpu.collector().isPresent()) {
            verdict("Tracing", gpu.collector());
            print(
                    "GPU checks can't be made here: they will be reported as skipped, or fail if warpgauge.required is true.");
            if (settings.is(Setting.ENABLED) && settings.given(Setting.API).isEmpty()) {
                print("This looked for CUDA. For OpenCL, set WARPGAUGE_API=opencl.");
            }
            return Main.FAILED_CHECK;
        }
        Collector collector = gpu.collector().get();
        Map<String, String> environment = collector.about().environment();
        boolean isCuda = environment.containsKey("cuptiLibrary");
        if (isCuda) {
            found("CUPTI", environment.get("cuptiLibrary") + " (API version " + environment.get("cuptiApi") + ")");
        } else {
            found("OpenCL", environment.get("openclLoader") + ", entered " + environment.get("openclEntry"));
        }
        Measured<Collector.Edge> tracing = tryAnEdge(collector, settings);
        verdict("Tracing", tracing);
        for (Capability capability :
                List.of(Capability.API_CALLS, Capability.SYNCHRONIZATIONS, Capability.ALLOCATIONS)) {
            String reason = collector.about().missing().get(capability);
            verdict(
                    capability == Capability.API_CALLS
                            ? "Ranges"
                            : capability == Capability.ALLOCATIONS ? "Allocations" : "Synchronisations",
                    reason == null ? tracing : Measured.absent(reason));
        }
        for (DeviceFacts facts : collector.about().devices()) {
            verdict("Occupancy on device " + facts.id(), Occupancy.onDevice(facts, LaunchShape.ofBlock(1)));
            verdict("Percent of peak on device " + facts.id(), facts.peakBytesPerSecond());
        }
        verdict("Sensors", gpu.sampler());
        verdict(
                isCuda ? "CUPTI's support for hardware counters" : "Hardware counters",
                bindCounters(collector, settings));
        return tracing.isPresent() ? 0 : Main.FAILED_CHECK;
    }

    private void describeDriver(Settings settings) {
        try {
            Backend.DriverFacts driver = Gpu.backend(settings).checkDriver();
            found("Driver", "for " + driver.version());
            driver.devices()
                    .forEach(device -> found(
                            "Device " + device.id(),
                            device.name()
                                    + GpuDevice.fromFacts(device)
                                            .computeCapability()
                                            .map(capability -> ", compute capability " + capability)
                                            .orElse("")
                                    + device.peakBytesPerSecond()
                                            .map(peak -> ", peak " + Units.rate(peak))
                                            .orElse("")));
        } catch (UnavailableException e) {
            found("Driver", "none that can be used");
        }
    }

    /** Whether the driver grants them shows only on a context, which this command doesn't create. */
    private static Measured<Boolean> bindCounters(Collector collector, Settings settings) {
        try {
            Gpu.backend(settings).checkCounters(collector);
            return Measured.of(true);
        } catch (UnavailableException e) {
            return Measured.absent(e.getMessage());
        }
    }

    private static Measured<Collector.Edge> tryAnEdge(Collector collector, Settings settings) {
        try {
            Collector.Edge edge =
                    collector.edge(Collector.Depth.FULL, RowSink.DISCARD, settings.get(Setting.SYNC_TIMEOUT_SECONDS));
            return edge.losses().isEmpty()
                    ? Measured.of(edge)
                    : Measured.absent(edge.losses().get(0).describe());
        } catch (IllegalStateException e) {
            return Measured.absent(String.valueOf(e.getMessage()));
        }
    }

    private void found(String what, String text) {
        print(what + ": " + text);
    }

    private void verdict(String feature, Measured<?> result) {
        print(result.isPresent() ? "[ok] " + feature : "[no] " + feature + ": " + result.reason());
    }

    private void print(String line) {
        spec.commandLine().getOut().println(line);
    }
}
