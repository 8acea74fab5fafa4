package io.warpgauge.internal.hardware.checks;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.Measured;
import io.warpgauge.event.SampleEvent;
import io.warpgauge.internal.hardware.Subprocess;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.DeviceArray;
import io.warpgauge.samples.Kernel;
import io.warpgauge.telemetry.Sensor;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Device facts and sensor readings against {@code nvidia-smi}, which is only ever queried. */
public final class NvidiaSmi {
    private static final List<String> FIELDS = List.of(
            "name",
            "compute_cap",
            "memory.total",
            "clocks.max.memory",
            "utilization.gpu",
            "memory.used",
            "temperature.gpu",
            "power.draw",
            "clocks.sm",
            "clocks.mem");
    private static final double MIB = 1 << 20;

    private final Trial trial;
    private final Map<String, String> answers = new HashMap<>();

    private NvidiaSmi(Trial trial) {
        this.trial = trial;
    }

    public static void compare(Trial trial) throws Exception {
        Optional<Path> program = Subprocess.find("nvidia-smi");
        if (program.isEmpty()) {
            trial.skip("there is no nvidia-smi on the PATH");
            return;
        }
        NvidiaSmi smi = new NvidiaSmi(trial);
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda();
                DeviceArray ballast = new DeviceArray(1 << 28)) {
            ballast.fill(0);
            Kernel load = DriverCalls.spin(cuda, 50_000_000);
            Callable<Boolean> query = () -> {
                // The sensors average over a second, so the load runs for longer than that first.
                Thread.sleep(2000);
                return smi.query(program.get());
            };
            GpuProfile profile = trial.keep("under load", gpu.measure(() -> {
                Future<Boolean> answered = ForkJoinPool.commonPool().submit(query);
                while (!answered.isDone()) {
                    DriverCalls.launch(load, 10);
                    cuda.synchronize();
                }
                answered.get();
            }));
            if (!smi.answers.isEmpty()) {
                smi.compareFacts(trial.host().device());
                profile.events(SampleEvent.class).stream()
                        .filter(sample -> sample.deviceId() == 0)
                        .reduce((earlier, later) -> later)
                        .ifPresentOrElse(
                                smi::compareSample,
                                () -> trial.expect(
                                        false,
                                        "there is no sample: "
                                                + profile.data()
                                                        .require(Capability.TELEMETRY)
                                                        .reason()));
            }
        }
    }

    private boolean query(Path program) throws IOException, InterruptedException {
        Path log = Path.of("nvidia-smi.log");
        Optional<String> trouble = Subprocess.run(
                new ProcessBuilder(
                        program.toString(),
                        "--id=" + trial.host().device().uuid(),
                        "--query-gpu=" + String.join(",", FIELDS),
                        "--format=csv,noheader,nounits"),
                log,
                Duration.ofSeconds(15));
        List<String> values = List.of(String.join("", Subprocess.lines(log)).split(", ", -1));
        if (trouble.isPresent() || values.size() != FIELDS.size()) {
            trial.expect(false, "nvidia-smi " + trouble.orElse("answered " + values));
            return false;
        }
        IntStream.range(0, FIELDS.size())
                .forEach(i -> answers.put(FIELDS.get(i), values.get(i).strip()));
        return true;
    }

    private void compareFacts(DeviceFacts device) {
        Map<DeviceFact, Long> facts = device.facts();
        trial.expectEqual("name", device.name(), String.valueOf(answers.get("name")));
        trial.expectEqual(
                "compute capability",
                facts.get(DeviceFact.COMPUTE_MAJOR) + "." + facts.get(DeviceFact.COMPUTE_MINOR),
                String.valueOf(answers.get("compute_cap")));
        // CUDA's total leaves out what the driver reserves.
        near("memory.total", Measured.of(facts.getOrDefault(DeviceFact.MEMORY_BYTES, 0L) / MIB), 0.05, 0);
        near("clocks.max.memory", Measured.of(facts.getOrDefault(DeviceFact.MEMORY_KILOHERTZ, 0L) / 1e3), 0.01, 0);
    }

    /** The two are read moments apart. */
    private void compareSample(SampleEvent sample) {
        near("utilization.gpu", sample.get(Sensor.UTILIZATION_PERCENT), 0, 10);
        near("memory.used", sample.get(Sensor.USED_MEMORY_BYTES).map(bytes -> bytes / MIB), 0, 64);
        near("temperature.gpu", sample.get(Sensor.TEMPERATURE_CELSIUS), 0, 3);
        near("power.draw", sample.get(Sensor.POWER_MILLIWATTS).map(milliwatts -> milliwatts / 1e3), 0.15, 5);
        near("clocks.sm", sample.get(Sensor.SM_CLOCK_MEGAHERTZ), 0.1, 0);
        near("clocks.mem", sample.get(Sensor.MEMORY_CLOCK_MEGAHERTZ), 0.01, 0);
    }

    private void near(String field, Measured<? extends Number> ours, double share, double amount) {
        String answer = String.valueOf(answers.get(field));
        if (!answer.matches("\\d+(\\.\\d+)?")) {
            trial.observe(field + " is " + answer + " for nvidia-smi, and " + ours + " here");
        } else if (!ours.isPresent()) {
            trial.expect(false, field + " is " + answer + " for nvidia-smi, but " + ours);
        } else {
            double theirs = Double.parseDouble(answer);
            trial.expectBetween(
                    field, ours.get().doubleValue(), theirs * (1 - share) - amount, theirs * (1 + share) + amount);
        }
    }
}
