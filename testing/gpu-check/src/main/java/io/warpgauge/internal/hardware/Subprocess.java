package io.warpgauge.internal.hardware;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.internal.text.Units;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A process under a time limit, whose output goes to a file. */
public final class Subprocess {
    private Subprocess() {}

    /** Returns the command that starts this same JVM. */
    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** Returns what went wrong, if anything. */
    public static Optional<String> run(ProcessBuilder builder, Path log, Duration limit)
            throws IOException, InterruptedException {
        Process process =
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        Thread killer = new Thread(() -> kill(process));
        Runtime.getRuntime().addShutdownHook(killer);
        try {
            if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
                return Optional.of("did not end within " + Units.time(limit));
            }
        } finally {
            kill(process);
            Runtime.getRuntime().removeShutdownHook(killer);
        }
        int status = process.exitValue();
        return status == 0 ? Optional.empty() : Optional.of(describeExit(status, lines(log)));
    }

    private static String describeExit(int status, List<String> log) {
        // A JVM that crashes exits with 1, and names the frame on the line after this one.
        int frame = log.indexOf("# Problematic frame:") + 1;
        if (frame > 0 && frame < log.size()) {
            return "crashed in " + log.get(frame).replaceFirst("^# \\w +", "");
        }
        return (status > 128 ? "crashed with signal " + (status - 128) : "exited with status " + status)
                + lastWords(log);
    }

    private static void kill(Process process) {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    private static String lastWords(List<String> log) {
        return log.stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#") && !line.startsWith("\t"))
                .reduce((earlier, later) -> later)
                .map(line -> " after printing: " + line)
                .orElse("");
    }

    public static List<String> lines(Path log) throws IOException {
        return new String(Files.readAllBytes(log), UTF_8).lines().toList();
    }

    /** Looks on the PATH, and then in the given folders. */
    public static Optional<Path> find(String program, String... otherFolders) {
        return Stream.concat(
                        Arrays.stream(System.getenv().getOrDefault("PATH", "").split(":", -1)),
                        Arrays.stream(otherFolders))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Runs a main class in a fresh JVM like this one, with a log of this name. */
    public static void runMain(Class<?> main, String name, String... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(java()));
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.add(main.getName());
        command.addAll(List.of(arguments));
        Optional<String> trouble = run(new ProcessBuilder(command), Path.of(name + ".log"), Duration.ofSeconds(20));
        if (trouble.isPresent()) {
            throw new IOException("the run " + name + " " + trouble.get());
        }
    }
}
