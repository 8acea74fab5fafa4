package io.warpgauge.internal.io;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.text.StableHash;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes files whole or not at all. */
public final class WholeFiles {
    private static final ThreadLocal<String> PARTIAL_NAME = ThreadLocal.withInitial(
            () -> "." + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".partial");
    private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9_.-]");
    private static final Pattern UNSAFE_FIRST = Pattern.compile("^[.-]");
    private static final Pattern ENDINGS = Pattern.compile("(\\.json|\\.sqlite)?(\\.gz)?$");

    /** What goes into a file. */
    public interface Content {
        void writeTo(OutputStream output) throws IOException;
    }

    private WholeFiles() {}

    /** Writes beside the target and then renames, so that no reader sees half a file. */
    public static void write(Path file, Content content) throws IOException {
        // A thread keeps to one name, since the JVM remembers each that it is to delete.
        Path partial = file.resolveSibling(PARTIAL_NAME.get());
        try {
            if (Files.isDirectory(file)) {
                throw new IOException("it is a folder");
            }
            Path folder = requireNonNull(file.toAbsolutePath().getParent());
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            deleteOnExit(partial);
            try {
                try (OutputStream output =
                        new BufferedOutputStream(Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW))) {
                    content.writeTo(output);
                }
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException | RuntimeException | Error e) {
                Files.deleteIfExists(partial);
                throw e;
            }
        } catch (IOException e) {
            throw new IOException("Can't write " + file + ": " + FileErrors.describe(e), e);
        }
    }

    /** The JVM deletes it after all shutdown hooks have ended, so one of those can still save a profile. */
    private static void deleteOnExit(Path file) throws IOException {
        try {
            if (file.getFileSystem().equals(FileSystems.getDefault())) {
                file.toFile().deleteOnExit();
            }
        } catch (IllegalStateException tooLate) {
            throw new IOException("the JVM is exiting", tooLate);
        }
    }

    /** Returns a file name for any text, which stays inside its folder on every system and differs for each text. */
    public static String safeName(String text, String identity) {
        return safeStem(text) + "-" + StableHash.of(identity, 8);
    }

    /** Returns the part of such a name before its digest. */
    public static String safeStem(String text) {
        String stem = UNSAFE.matcher(text).replaceAll("_");
        return UNSAFE_FIRST
                .matcher(stem.substring(Math.max(0, stem.length() - 150)))
                .replaceFirst("_");
    }

    /** Returns the files under a folder that aren't hidden, in order. */
    public static List<Path> under(Path folder, int depth) throws IOException {
        try (Stream<Path> files = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
            return NumberOrder.sorted(files.filter(file -> !Files.isDirectory(file)
                            && !String.valueOf(file.getFileName()).startsWith("."))
                    .toList());
        } catch (UncheckedIOException e) {
            throw new IOException("Can't read " + folder + ": " + FileErrors.describe(requireNonNull(e.getCause())), e);
        } catch (IOException e) {
            throw new IOException("Can't read " + folder + ": " + FileErrors.describe(e), e);
        }
    }

    /** Returns a file's name without ".json", ".sqlite" and ".gz". */
    public static String stem(Path file) {
        return ENDINGS.matcher(String.valueOf(file.getFileName())).replaceFirst("");
    }

    /** Refuses to write over what is being read. */
    public static void requireApart(Path output, List<Path> inputs) throws IOException {
        for (Path input : inputs) {
            if (Files.exists(output) && Files.isSameFile(output, input)) {
                throw new IOException("Can't write " + output + ": it is also the input");
            }
        }
    }
}
