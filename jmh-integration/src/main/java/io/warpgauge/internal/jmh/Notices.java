package io.warpgauge.internal.jmh;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What forks have to say. A file that the host names lets each notice be printed once in a run, and lets the host
 * fail for a fork: JMH exits with 0 when a fork's profiler throws.
 */
final class Notices {
    private static final String FILE_PROPERTY = "io.warpgauge.internal.jmhNotices";
    private static final String FAILURE = "ERROR: ";

    private static final Set<String> PRINTED_HERE = ConcurrentHashMap.newKeySet();
    private static @Nullable Path hostFile;

    private Notices() {}

    /** In the host: returns the option that tells a fork where the file is. */
    static synchronized String forkOption() {
        try {
            if (hostFile == null) {
                hostFile = Files.createTempFile("warpgauge-jmh", ".txt");
                hostFile.toFile().deleteOnExit();
            }
            return "-D" + FILE_PROPERTY + "=" + hostFile;
        } catch (IOException e) {
            throw new UncheckedIOException("-prof gpu needs a writable java.io.tmpdir", e);
        }
    }

    /** In the host: throws the first failure that a fork has left. */
    static synchronized void rethrowForkFailure() {
        if (hostFile == null) {
            return;
        }
        try {
            Optional<String> failure = Files.readAllLines(hostFile).stream()
                    .filter(line -> line.startsWith(FAILURE))
                    .findFirst();
            if (failure.isPresent()) {
                Files.write(hostFile, new byte[0]);
                throw new IllegalStateException(failure.get().substring(FAILURE.length()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException("-prof gpu can't read what its forks reported", e);
        }
    }

    static void note(String text) {
        print(text);
    }

    static void warn(String text) {
        print("WARNING: " + text);
    }

    /** Fails the run: through the host after this fork, or at once if there is no fork. */
    static void fail(String text) {
        if (!failInHost(text)) {
            throw new AssertionError(text);
        }
    }

    /** Returns whether there is a host to fail. */
    static boolean failInHost(String text) {
        return print(FAILURE + text);
    }

    /** Returns whether the host can see it. */
    private static boolean print(String text) {
        String line = text.replace('\n', ' ');
        String file = System.getProperty(FILE_PROPERTY);
        boolean isNew = PRINTED_HERE.add(line);
        boolean shared = file != null;
        if (file != null) {
            try {
                isNew = !Files.readAllLines(Path.of(file)).contains(line);
                if (isNew) {
                    Files.writeString(Path.of(file), line + "\n", StandardOpenOption.APPEND);
                }
            } catch (IOException hostFileIsGone) {
                shared = false;
            }
        }
        if (isNew) {
            System.out.println("\n[warpgauge] " + line);
        }
        return shared;
    }
}
