package io.warpgauge.internal.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.warpgauge.GpuDevice;
import io.warpgauge.internal.report.DeviceJson;
import io.warpgauge.internal.report.DeviceReport;
import io.warpgauge.internal.report.TextTable;
import io.warpgauge.telemetry.GpuTracker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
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
        try (GpuTracker tracker = Trackers.open()) {
            ArrayNode all = JsonNodeFactory.instance.arrayNode();
            List<String> lines = new ArrayList<>();
            for (GpuDevice device : tracker.devices()) {
                boolean available = tracker.isAvailable(device.id());
                all.add(DeviceJson.properties(device).put("available", available));
                DeviceReport.properties(device).forEach(line -> lines.add(TextTable.printable(line)));
                lines.add("  Available: " + (available ? "yes" : "no"));
            }
            spec.commandLine().getOut().println(json ? all.toPrettyString() : String.join("\n", lines));
            return 0;
        }
    }
}
