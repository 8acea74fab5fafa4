package io.warpgauge.internal.jmh;

import io.warpgauge.internal.io.WholeFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What forks have to say. A file that the host names lets each notice be printed once in a run, and lets the host
 * fail for a fork: JMH exits with 0 when a fork's profiler throws.
 */
final class Notices {
    private static final String FILE_PROPERTY = "io.warpgauge.internal.jmhNotices";
    static final String GPU = "gpu";

    private static final String ENVIRONMENT = ".environment";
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

    /** In a fork: tells the host what the results came from. */
    static void tellEnvironment(Map<String, String> environment) {
        String file = System.getProperty(FILE_PROPERTY);
        Properties properties = new Properties();
        properties.putAll(environment);
        try {
            WholeFiles.write(Path.of(file + ENVIRONMENT), output -> properties.store(output, null));
        } catch (IOException e) {
            fail("-prof gpu:baseline=true, but " + e.getMessage());
        }
    }

    static boolean hasHost() {
        return System.getProperty(FILE_PROPERTY) != null;
    }

    /** In the host: returns what the forks since the last call told, which is nothing if they had no GPU. */
    static synchronized Map<String, String> takeEnvironment() {
        Properties properties = new Properties();
        try (InputStream input =
                Files.newInputStream(Path.of(hostFile + ENVIRONMENT), StandardOpenOption.DELETE_ON_CLOSE)) {
            properties.load(input);
        } catch (IOException none) {
            return Map.of();
        }
        return properties.stringPropertyNames().stream().collect(Collectors.toMap(key -> key, properties::getProperty));
    }

    /** In the host: for an exit that skips the JVM's own deleting. */
    static synchronized void deleteFiles() {
        takeEnvironment();
        if (hostFile != null) {
            hostFile.toFile().delete();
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
