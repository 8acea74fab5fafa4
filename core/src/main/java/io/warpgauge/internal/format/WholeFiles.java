package io.warpgauge.internal.format;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.NumberOrder;
import io.warpgauge.internal.StableHash;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Writes files whole or not at all. */
public final class WholeFiles {
    /** What goes into a file. */
    public interface Content {
        void writeTo(OutputStream output) throws IOException;
    }

    private WholeFiles() {}

    /** Writes beside the target and then renames, so that no reader sees half a file. */
    public static void write(Path file, Content content) throws IOException {
        Path partial = file.resolveSibling(
                "." + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".partial");
        try {
            if (Files.isDirectory(file)) {
                throw new IOException("it is a folder");
            }
            Path folder = requireNonNull(file.toAbsolutePath().getParent());
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            try {
                try (OutputStream output =
                        new BufferedOutputStream(Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW))) {
                    content.writeTo(output);
                }
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw new IOException("Can't write " + file + ": " + FileErrors.describe(e), e);
        }
    }

    /** Returns a file name for any text, which stays inside its folder on every system and differs for each text. */
    public static String safeName(String text, String identity) {
        String stem = text.replaceAll("[^A-Za-z0-9_.-]", "_");
        return stem.substring(Math.max(0, stem.length() - 150)).replaceFirst("^[.-]", "_") + "-"
                + StableHash.of(identity, 8);
    }

    /** Returns the files under a folder that aren't hidden, in order. */
    public static List<Path> under(Path folder, int depth) throws IOException {
        try (Stream<Path> files = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(file -> !Files.isDirectory(file)
                            && !String.valueOf(file.getFileName()).startsWith("."))
                    .sorted(NumberOrder.OF_PATHS)
                    .toList();
        } catch (UncheckedIOException e) {
            throw new IOException("Can't read " + folder + ": " + FileErrors.describe(requireNonNull(e.getCause())), e);
        } catch (IOException e) {
            throw new IOException("Can't read " + folder + ": " + FileErrors.describe(e), e);
        }
    }

    /** Returns a file's name without ".json", ".sqlite" and ".gz". */
    public static String stem(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(\\.json|\\.sqlite)?(\\.gz)?$", "");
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
