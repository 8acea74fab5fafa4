package io.warpgauge.internal.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.internal.io.FolderLock;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.settings.RunScope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Tells the last run in an output folder from earlier ones, so that only its candidates are accepted. All the JVMs that
 * one build forks are one run. Anywhere else, each launch of a test framework is.
 */
public record LastRun(String id, long startEpochMillis) {

    private static final String THIS_JVM =
            Long.toHexString(ThreadLocalRandom.current().nextLong());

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
        return id.startsWith(Build.MAVEN)
                && other.id.startsWith(Build.MAVEN)
                && !id.equals(other.id)
                && startEpochMillis < other.startEpochMillis;
    }

    /** Makes the present run the folder's last, and returns its id. */
    @SuppressWarnings("try") // the lock is only held
    public static String join(Path output) throws IOException {
        String id = RunScope.depth() > 1
                ? RunScope.id()
                : Build.OF_THIS_JVM.orElseGet(() -> RunScope.depth() == 1 ? RunScope.id() : THIS_JVM);
        if (!isLast(id, output)) {
            try (FolderLock lock = FolderLock.take(output.resolve(CheckNote.FOLDER))) {
                if (!isLast(id, output)) {
                    byte[] text = (id + "\n" + System.currentTimeMillis() + "\n").getBytes(UTF_8);
                    WholeFiles.write(file(output), stream -> stream.write(text));
                }
            }
        }
        return id;
    }

    private static boolean isLast(String id, Path output) {
        return in(output).filter(last -> last.id.equals(id)).isPresent();
    }
}
