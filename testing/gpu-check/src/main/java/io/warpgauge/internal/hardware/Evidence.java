package io.warpgauge.internal.hardware;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Packs a run's files into one archive of bounded size. */
final class Evidence {
    /** Room for an entry's headers, and for data that doesn't compress. */
    private static final int ENTRY_OVERHEAD_BYTES = 4096;

    private static final int LONGEST_LOG_BYTES = 512 << 10;

    private Evidence() {}

    /** Packs logs and crash files first, then the rest from the smallest, and returns what didn't fit. */
    static List<String> pack(Path folder, Path archive, long mostBytes) throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(folder)) {
            files = all.filter(Files::isRegularFile)
                    .sorted(Comparator.comparing((Path file) -> !isLog(file))
                            .thenComparingLong(file -> file.toFile().length()))
                    .toList();
        }
        List<String> leftOut = new ArrayList<>();
        long used = 0;
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            for (Path file : files) {
                String name = folder.relativize(file).toString();
                long bytes = isLog(file) ? Math.min(Files.size(file), LONGEST_LOG_BYTES) : Files.size(file);
                if (used + bytes + ENTRY_OVERHEAD_BYTES > mostBytes) {
                    leftOut.add(name);
                    continue;
                }
                if (bytes < Files.size(file)) {
                    leftOut.add("the end of " + name);
                }
                ZipEntry entry = new ZipEntry(name);
                zip.putNextEntry(entry);
                try (InputStream input = Files.newInputStream(file)) {
                    zip.write(input.readNBytes((int) bytes));
                }
                zip.closeEntry();
                used += entry.getCompressedSize() + 2L * name.length() + 128;
            }
        }
        return leftOut;
    }

    private static boolean isLog(Path file) {
        return file.toString().endsWith(".log");
    }
}
