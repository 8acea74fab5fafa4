package io.warpgauge.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.testing.Inputs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A process that a test starts, and what it printed. */
public final class Command {
    public record Result(int status, String output) {
        public Result succeeded() {
            assertThat(status).as(output).isZero();
            return this;
        }

        /** Returns the output of a JVM that neither crashed, nor misused JNI, nor broke one of the simulator's contracts. */
        public String sound() {
            assertThat(output)
                    .doesNotContain(
                            "A fatal error has been detected",
                            "in native method",
                            "JNI local refs",
                            "JNI critical",
                            "contract violated",
                            "symbol lookup error");
            return output;
        }
    }

    private final ProcessBuilder builder;

    private Command(List<String> words) {
        builder = new ProcessBuilder(words).redirectErrorStream(true).directory(new File("target"));
        builder.environment()
                .keySet()
                .removeIf(name -> name.startsWith("WARPGAUGE_") || name.startsWith("LD_") || name.equals("GPUSIM"));
        // Test classes run side by side, and their simulated GPUs have one UUID.
        with(
                "WARPGAUGE_LOCK_DIR",
                Path.of(
                                "target",
                                "locks",
                                ProcessHandle.current().pid() + "-"
                                        + Thread.currentThread().getId())
                        .toAbsolutePath());
    }

    public static Command of(Object... words) {
        return new Command(Arrays.stream(words)
                .flatMap(word -> word instanceof Collection<?> list ? list.stream() : Stream.of(word))
                .map(String::valueOf)
                .collect(Collectors.toCollection(ArrayList::new)));
    }

    /** Returns a JVM with the tests' class path. */
    public static Command java(Object... arguments) {
        return of(
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-CreateCoredumpOnCrash",
                        "-Dorg.bytedeco.javacpp.cachedir="
                                + Path.of("target/javacpp").toAbsolutePath(),
                        Arrays.stream(arguments)
                                .flatMap(word -> word instanceof Collection<?> list ? list.stream() : Stream.of(word))
                                .toList())
                .with("CLASSPATH", System.getProperty("java.class.path"));
    }

    public static Path simulatorLibraries() {
        return Inputs.checkout().resolve("testing/simulator/target/lib");
    }

    public Command onSimulator(String knobs) {
        return under(Inputs.checkout().resolve("ci/simulate")).with("GPUSIM", knobs);
    }

    /** Puts another command in front, which is to run this one. */
    public Command under(Object... words) {
        builder.command().addAll(0, Arrays.stream(words).map(String::valueOf).toList());
        return this;
    }

    /** Hides a real driver too, behind a file that can't be loaded. */
    public Command withoutDriver() throws IOException {
        Path folder = Files.createDirectories(Path.of("target/no-driver").toAbsolutePath());
        Files.writeString(folder.resolve("libcuda.so.1"), "");
        return with("LD_LIBRARY_PATH", folder);
    }

    public Command with(String variable, Object value) {
        builder.environment().put(variable, value.toString());
        return this;
    }

    /** Starts it for the caller to talk to, and to end. */
    public Process start() throws IOException {
        return builder.start();
    }

    /** Runs it to its end. One that has printed nothing for five minutes has hung. */
    public Result run() throws IOException, InterruptedException {
        Path log = Files.createTempFile("command", ".log");
        try {
            Process process = builder.redirectOutput(log.toFile()).start();
            boolean ended = false;
            for (long printed = -1; !ended && Files.size(log) > printed && printed < 1 << 26; ) {
                printed = Files.size(log);
                ended = process.waitFor(5, TimeUnit.MINUTES);
            }
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            String output = new String(Files.readAllBytes(log), UTF_8);
            assertThat(ended)
                    .as("%s hung after printing:%n%s", builder.command(), output)
                    .isTrue();
            return new Result(process.exitValue(), output);
        } finally {
            Files.delete(log);
        }
    }
}
