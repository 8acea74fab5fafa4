package io.warpgauge.harness;

import io.warpgauge.CounterStats;
import io.warpgauge.GpuProfile;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.simulator.Simulator;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Counters for the simulator, taken from the sample reports in Nsight Compute's package. They are from an RTX A4500. */
public final class Played {
    public static final String UNCOALESCED = "uncoalescedGlobalAccesses/addConstDouble3";
    public static final String COALESCED = "uncoalescedGlobalAccesses/addConstDouble";
    public static final String CONFLICTS = "sharedBankConflicts/transposeCoalesced";
    public static final String PADDED = "sharedBankConflicts/transposeNoBankConflicts";

    private static final Map<String, GpuProfile> READ = new ConcurrentHashMap<>();

    private final Map<String, Map<String, Double>> byKernel = new LinkedHashMap<>();

    public static CounterStats sample(String name) {
        return profile(name).counters();
    }

    public static GpuProfile profile(String name) {
        Path report = Inputs.nsightSample(name);
        return READ.computeIfAbsent(name, unused -> {
            try {
                Path csv = Files.createTempFile("sample", ".csv");
                try {
                    return GpuProfile.read(Files.writeString(
                            csv,
                            Command.of(
                                            Inputs.tool("nsight-compute/bin/ncu"),
                                            "--import",
                                            report,
                                            "--csv",
                                            "--page",
                                            "raw",
                                            "--print-units",
                                            "base")
                                    .run()
                                    .succeeded()
                                    .output()));
                } finally {
                    Files.delete(csv);
                }
            } catch (IOException | InterruptedException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    public static double value(String sample, Metric metric) {
        return sample(sample).metric(metric.id()).get();
    }

    public Played kernel(String kernel, String sample) {
        Map<String, Double> values = new LinkedHashMap<>();
        CounterStats counters = sample(sample);
        counters.metricNames()
                .forEach(name -> counters.metric(name).map(value -> values.merge(name, value, Double::sum)));
        byKernel.put(kernel, values);
        return this;
    }

    public Played scaled(String kernel, Metric metric, double factor) {
        byKernel.get(kernel).compute(metric.id(), (name, value) -> value * factor);
        return this;
    }

    private String table() {
        StringBuilder table = new StringBuilder();
        byKernel.forEach((kernel, values) ->
                values.forEach((name, value) -> table.append(kernel + "\t" + name + "\t" + value + "\n")));
        return table.toString();
    }

    public void play() {
        Simulator.playCounters(table());
    }

    /** Has another process play these. */
    public Command in(Command command, Path folder) throws IOException {
        return command.with("GPUSIM_COUNTERS", Files.writeString(folder.resolve("counters.tsv"), table()));
    }
}
