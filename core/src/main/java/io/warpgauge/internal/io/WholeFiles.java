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
import java.nio.file.OpenOption;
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

    /** Writes beside the target and then renames, so that no reader sees half a file. A link and the file's permissions are kept. */
    public static void write(Path file, Content content) throws IOException {
        try {
            if (Files.isDirectory(file)) {
                throw new IOException("it is a folder");
            }
            if (Files.isRegularFile(file)) {
                replace(file.toRealPath(), true, content);
            } else if (Files.exists(file)) {
                // A pipe or a device can't be replaced.
                stream(file, content);
            } else {
                replace(
                        madeFolder(requireNonNull(file.toAbsolutePath().getParent()))
                                .toRealPath()
                                .resolve(file.getFileName()),
                        false,
                        content);
            }
        } catch (IOException e) {
            throw new IOException("Can't write " + file + ": " + FileErrors.describe(e), e);
        }
    }

    static Path madeFolder(Path folder) throws IOException {
        return Files.isDirectory(folder) ? folder : Files.createDirectories(folder.toAbsolutePath());
    }

    private static void replace(Path file, boolean exists, Content content) throws IOException {
        // Under a lock, the next writer clears what a killed one left. Elsewhere a thread keeps to one name, since the
        // JVM
        // remembers each that it is to delete.
        boolean isLocked = FolderLock.covers(file);
        Path partial = file.resolveSibling(isLocked ? ".warpgauge.partial" : PARTIAL_NAME.get());
        if (isLocked) {
            Files.deleteIfExists(partial);
        } else {
            deleteOnExit(partial);
        }
        try {
            stream(partial, content, StandardOpenOption.CREATE_NEW);
            if (exists) {
                keepPermissions(file, partial);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException | RuntimeException | Error e) {
            Files.deleteIfExists(partial);
            throw e;
        }
    }

    private static void stream(Path file, Content content, OpenOption... options) throws IOException {
        try (OutputStream output = new BufferedOutputStream(Files.newOutputStream(file, options))) {
            content.writeTo(output);
        }
    }

    private static void keepPermissions(Path old, Path now) {
        try {
            Files.setPosixFilePermissions(now, Files.getPosixFilePermissions(old));
        } catch (IOException | UnsupportedOperationException hasNone) {
            // The new file has the usual ones.
        }
    }

    /** Removes a file, and its folder if that is then empty. */
    public static void removeWithFolder(Path file) throws IOException {
        Files.deleteIfExists(file);
        file.resolveSibling("").toFile().delete();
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
