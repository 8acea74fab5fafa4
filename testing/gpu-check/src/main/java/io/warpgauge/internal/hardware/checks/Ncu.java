package io.warpgauge.internal.hardware.checks;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.hardware.Subprocess;
import io.warpgauge.internal.hardware.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs a main class under Nsight Compute, where the host has it. */
final class Ncu {
    private Ncu() {}

    static Optional<GpuProfile> profile(Trial trial, Class<?> main, Duration limit, String... options)
            throws IOException, InterruptedException {
        Optional<Path> ncu = Subprocess.find("ncu");
        if (ncu.isEmpty()) {
            trial.observe("there is no ncu on the PATH");
            return Optional.empty();
        }
        // By default ncu would lock the card's clocks and flush its caches.
        List<String> words = new ArrayList<>(List.of(
                ncu.get().toString(),
                "--csv",
                "--print-units",
                "base",
                "--clock-control",
                "none",
                "--cache-control",
                "none"));
        words.addAll(List.of(options));
        words.addAll(List.of(
                Subprocess.java(),
                "--enable-native-access=ALL-UNNAMED",
                "-Dorg.bytedeco.javacpp.cachedir=" + System.getProperty("org.bytedeco.javacpp.cachedir"),
                main.getName()));
        ProcessBuilder command = new ProcessBuilder(words);
        // This JVM's collector set it, and it would bring a second CUPTI into that process.
        command.environment().remove("NVTX_INJECTION64_PATH");
        Path log = Path.of("ncu.log");
        Subprocess.run(command, log, limit).ifPresent(trouble -> trial.expect(false, "ncu " + trouble));
        return Optional.of(GpuProfile.read(log));
    }
}
