package io.warpgauge.internal.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells which build of Maven's or Gradle's forked this JVM. Neither tool tells its tests. */
final class Build {
    static final String MAVEN = "maven-";
    static final Optional<String> OF_THIS_JVM = find();

    private Build() {}

    private static Optional<String> find() {
        boolean isGradle = System.getProperty("org.gradle.test.worker") != null;
        if (!isGradle
                && !System.getProperty("sun.java.command", "").matches("(?s).*(surefirebooter|surefire\\.booter).*")) {
            return Optional.empty();
        }
        // Surefire starts its forks through a shell.
        return Stream.iterate(
                        ProcessHandle.current().parent(),
                        Optional::isPresent,
                        each -> each.flatMap(ProcessHandle::parent))
                .map(Optional::orElseThrow)
                .filter(process -> process.info().command().orElse("").endsWith("java"))
                .findFirst()
                .map(tool -> idOf(tool, isGradle));
    }

    /** A daemon serves many builds, and has a thread that talks to the client for as long as each lasts. */
    private static String idOf(ProcessHandle tool, boolean isGradle) {
        String process = tool.pid() + "-"
                + tool.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
        if (isGradle) {
            return "gradle-" + process
                    + starts(tool, "Daemon client e.*")
                            .findFirst()
                            .map(start -> "-" + start)
                            .orElse("");
        }
        // In mvnd that thread has no name, and comes after the one that accepts clients.
        return tool.info().commandLine().orElse("").contains("mvnd")
                ? MAVEN
                        + process
                        + starts(tool, "Thread-\\d+")
                                .skip(1)
                                .findFirst()
                                .map(start -> "-" + start)
                                .orElse("")
                : MAVEN + process;
    }

    /** Returns when the process's threads of a name began, in clock ticks, the oldest first. */
    private static Stream<Long> starts(ProcessHandle process, String name) {
        Pattern stat = Pattern.compile("\\d+ \\((?:" + name + ")\\)(?: \\S+){19} (\\d+) .*", Pattern.DOTALL);
        return Stream.ofNullable(new File("/proc/" + process.pid() + "/task").listFiles())
                .flatMap(Arrays::stream)
                .map(task -> stat.matcher(textOf(task.toPath().resolve("stat"))))
                .filter(Matcher::matches)
                .map(found -> Long.valueOf(found.group(1)))
                .sorted();
    }

    private static String textOf(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException ended) {
            return "";
        }
    }
}
