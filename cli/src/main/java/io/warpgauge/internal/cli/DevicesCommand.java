package io.warpgauge.internal.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.warpgauge.GpuDevice;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.report.DeviceJson;
import io.warpgauge.internal.report.DeviceReport;
import io.warpgauge.internal.settings.Api;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.text.Printable;
import io.warpgauge.telemetry.GpuTracker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code warpgauge devices}. */
@Command(name = "devices", description = "Lists this machine's GPUs and their properties.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class DevicesCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    @Override
    public Integer call() {
        Settings settings = Settings.current();
        if (settings.get(Setting.API) == Api.OPENCL) {
            print(
                    openClDevices(),
                    device -> settings.is(Setting.ALLOW_CPU)
                            || !DeviceFacts.namesCpu(device.facts().name()));
        } else {
            try (GpuTracker tracker = Trackers.open()) {
                print(tracker.devices(), device -> tracker.isAvailable(device.id()));
            }
        }
        return 0;
    }

    /** They have no sensors, so no tracker knows them. */
    private static List<GpuDevice> openClDevices() {
        try {
            return Gpu.backendOf(Api.OPENCL).checkDriver().devices().stream()
                    .map(GpuDevice::fromFacts)
                    .toList();
        } catch (UnavailableException e) {
            throw new Trackers.NoDeviceException("No GPU was found: " + e.getMessage());
        }
    }

    private void print(List<GpuDevice> devices, Predicate<GpuDevice> isAvailable) {
        ArrayNode all = JsonNodeFactory.instance.arrayNode();
        List<String> lines = new ArrayList<>();
        for (GpuDevice device : devices) {
            boolean available = isAvailable.test(device);
            all.add(DeviceJson.properties(device).put("available", available));
            DeviceReport.properties(device).forEach(line -> lines.add(Printable.of(line)));
            lines.add("  Available: " + (available ? "yes" : "no"));
        }
        spec.commandLine().getOut().println(json ? all.toPrettyString() : String.join("\n", lines));
    }
}
