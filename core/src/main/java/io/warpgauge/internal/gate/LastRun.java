package io.warpgauge.internal.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.settings.RunScope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/**
 * Tells the last run in an output folder from earlier ones, so that only its candidates are accepted. All the JVMs that
 * one build forks are one run. Anywhere else, each launch of a test framework is.
 */
public record LastRun(String id, long startEpochMillis) {
    private static final String MAVEN = "maven-";

    /** A daemon serves many builds. Its JVMs are one run if each starts within this time of another's being active. */
    private static final long LONGEST_GAP_MILLIS = 5000;

    private static final String THIS_JVM = newId();
    private static final Map<Path, String> JOINED = new HashMap<>();

    private static Path file(Path output) {
        return output.resolve(CheckNote.FOLDER).resolve("last-run.txt");
    }

    /** Returns the last run, unless the folder is from a release that didn't say. */
    public static Optional<LastRun> in(Path output) {
        try {
            List<String> lines = Files.readAllLines(file(output));
            return Optional.of(new LastRun(lines.get(0), Long.parseLong(lines.get(1))));
        } catch (IOException | IndexOutOfBoundsException | NumberFormatException none) {
            return Optional.empty();
        }
    }

    /** Returns whether this run is known to have been part of an earlier build than the other, in another module. */
    public boolean isOfABuildBefore(LastRun other) {
        return id.startsWith(MAVEN)
                && other.id.startsWith(MAVEN)
                && !id.equals(other.id)
                && startEpochMillis < other.startEpochMillis;
    }

    /** Makes the present run the folder's last, and returns its id. */
    public static synchronized String join(Path output) throws IOException {
        Optional<LastRun> last = in(output);
        String id = RunScope.depth() > 1
                ? RunScope.id()
                : Build.OF_THIS_JVM
                        .map(build -> build.runIn(output, last))
                        .orElseGet(() -> RunScope.depth() == 1 ? RunScope.id() : THIS_JVM);
        if (last.isPresent() && last.get().id.equals(id)) {
            file(output).toFile().setLastModified(System.currentTimeMillis());
        } else {
            byte[] text = (id + "\n" + System.currentTimeMillis() + "\n").getBytes(UTF_8);
            WholeFiles.write(file(output), stream -> stream.write(text));
        }
        return id;
    }

    private static String newId() {
        return Long.toHexString(ThreadLocalRandom.current().nextLong());
    }

    private static long startMillis(ProcessHandle process) {
        return process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
    }

    /** The build tool's process that forked this JVM. */
    private record Build(String id, boolean isDaemon) {
        static final Optional<Build> OF_THIS_JVM = find();

        private static Optional<Build> find() {
            boolean gradle = System.getProperty("org.gradle.test.worker") != null;
            if (!gradle
                    && !System.getProperty("sun.java.command", "")
                            .matches("(?s).*(surefirebooter|surefire\\.booter).*")) {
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
                    .map(tool -> new Build(
                            tool.pid() + "-" + startMillis(tool),
                            gradle || tool.info().commandLine().orElse("").contains("mvnd")));
        }

        String runIn(Path output, Optional<LastRun> last) {
            if (!isDaemon) {
                return MAVEN + id;
            }
            return JOINED.computeIfAbsent(
                    output,
                    folder -> last.map(LastRun::id)
                            .filter(known -> known.startsWith(id + "-")
                                    && file(output).toFile().lastModified() + LONGEST_GAP_MILLIS
                                            >= startMillis(ProcessHandle.current()))
                            .orElse(id + "-" + newId()));
        }
    }
}
