package io.warpgauge.internal.hardware;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.cuda.decode.RawDump;
import io.warpgauge.internal.hardware.checks.Observations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;

/** Starts the JVMs of one run. Each check gets a folder under {@code evidence}; what isn't kept goes in {@code scratch}. */
final class Launcher {
    private static final Duration PROBE_LIMIT = Duration.ofSeconds(30);

    /** These describe the machine. Any other setting would change what is being checked. */
    private static final Set<String> KEPT_SETTINGS =
            Set.of("WARPGAUGE_CUPTI", "WARPGAUGE_CUDART", "WARPGAUGE_LOCK_DIR");

    private final Path bundle;
    private final Path evidence;
    private final Path scratch;
    private final Path hostFile;

    Launcher(Path bundle, Path work) throws IOException {
        this.bundle = bundle;
        evidence = Files.createDirectories(work.resolve("evidence"));
        scratch = Files.createDirectories(work.resolve("scratch"));
        hostFile = evidence.resolve("host.json");
    }

    Path evidence() {
        return evidence;
    }

    Host probe() throws IOException, InterruptedException {
        ProcessBuilder jvm = jvm(13, evidence, List.of(HostProbe.class.getName(), hostFile.toString()));
        Optional<String> trouble = Subprocess.run(jvm, evidence.resolve("host.log"), PROBE_LIMIT);
        return trouble.isPresent()
                ? Host.unusable("the process that opens the driver and CUPTI " + trouble.get())
                : Json.read(hostFile, Host.class);
    }

    Findings run(Check check, Host host, Duration limit) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(evidence.resolve(check.label()));
        List<String> arguments = new ArrayList<>();
        if (check.savesRawBuffers()) {
            arguments.add("-D" + RawDump.FOLDER_PROPERTY + "=raw-buffers");
        }
        arguments.addAll(List.of(CheckProcess.class.getName(), check.label(), bundle.toString(), hostFile.toString()));
        int cudart = check == Check.MIXED_VERSIONS
                ? Observations.otherCudart(host).orElse(host.newestCudart())
                : host.newestCudart();
        ProcessBuilder jvm = jvm(cudart, folder, arguments);

        // A check's JVM may use CUDA before Warpgauge has found anything, or without Warpgauge.
        Map<String, String> environment = jvm.environment();
        String cudartFile = requireNonNull(host.cudarts().get(cudart));
        String cudartFolder = String.valueOf(Path.of(cudartFile).getParent());
        environment.merge(
                "LD_LIBRARY_PATH",
                cudartFolder + ":" + bundle.resolve("jcuda/lib"),
                (before, added) -> before + ":" + added);
        environment.put("WARPGAUGE_CUDART", cudartFile);
        environment.put("WARPGAUGE_CUPTI", host.cupti());
        environment.put("WARPGAUGE_REQUIRED", "true");
        environment.put("WARPGAUGE_OUTPUT_DIR", folder.toString());
        environment.put("WARPGAUGE_SYNC_TIMEOUT_SECONDS", "10");
        environment.put("WARPGAUGE_LOCK_TIMEOUT_SECONDS", "10");

        if (check == Check.OPENCL) {
            chooseOpenCl(environment, host);
        }

        Optional<String> trouble = Subprocess.run(jvm, folder.resolve("output.log"), limit);
        Findings findings;
        try {
            findings = Json.read(folder.resolve(CheckProcess.FINDINGS_FILE), Findings.class);
        } catch (IOException endedEarly) {
            return Findings.failure(trouble.orElse("ended without a result"));
        }
        return trouble.isPresent() ? findings.withFailureFirst(trouble.get()) : findings;
    }

    private void chooseOpenCl(Map<String, String> environment, Host host) throws IOException {
        BinaryOperator<String> append = (before, added) -> before + ":" + added;
        environment.merge("CLASSPATH", bundle.resolve("opencl") + "/*", append);
        environment.merge("LD_LIBRARY_PATH", scratch + ":" + bundle.resolve("runtime/lib"), append);
        environment.merge("LD_PRELOAD", "libjsig.so", append);
        environment.put("WARPGAUGE_ALLOW_CPU", String.valueOf(host.simulated()));
        // NVIDIA's containers get the driver's OpenCL library without the file that names it.
        if (!host.simulated() && !Files.exists(Path.of("/etc/OpenCL/vendors/nvidia.icd"))) {
            Files.writeString(scratch.resolve("nvidia.icd"), "libnvidia-opencl.so.1\n");
            environment.putIfAbsent("OCL_ICD_VENDORS", scratch + "/");
        }
    }

    private ProcessBuilder jvm(int presets, Path folder, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                Subprocess.java(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:-CreateCoredumpOnCrash",
                "-XX:+UseSerialGC",
                "-Xmx2g",
                "-Djava.io.tmpdir=" + scratch,
                "-Dorg.bytedeco.javacpp.cachedir=" + scratch.resolve("javacpp")));
        command.addAll(arguments);
        ProcessBuilder jvm = new ProcessBuilder(command).directory(folder.toFile());
        jvm.environment().keySet().removeIf(name -> name.startsWith("WARPGAUGE_") && !KEPT_SETTINGS.contains(name));
        // The check's JVMs run in other folders than the user's.
        KEPT_SETTINGS.forEach(name -> jvm.environment()
                .computeIfPresent(
                        name, (key, path) -> Path.of(path).toAbsolutePath().toString()));
        jvm.environment().put("CLASSPATH", bundle.resolve("lib") + "/*:" + bundle.resolve("presets-" + presets) + "/*");
        return jvm;
    }
}
