package io.warpgauge.internal.amd;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.internal.io.NumberOrder;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads sysfs, where any file can be missing, unreadable or padded. */
final class Sysfs {
    private static final int PAGE_BYTES = 4096;

    private Sysfs() {}

    static Optional<String> text(Path file) {
        try (InputStream input = Files.newInputStream(file)) {
            return Optional.of(new String(input.readNBytes(PAGE_BYTES), UTF_8)
                            .replace("\0", "")
                            .strip())
                    .filter(text -> !text.isEmpty());
        } catch (IOException absentOrAsleep) {
            return Optional.empty();
        }
    }

    static Optional<Long> number(Path file) {
        return text(file).filter(text -> text.matches("-?\\d{1,18}")).map(Long::valueOf);
    }

    /** Returns the entries that are a prefix and a number, in the numbers' order. */
    static List<Path> numbered(Path folder, String prefix) {
        try (Stream<Path> entries = Files.list(folder)) {
            return NumberOrder.sorted(
                    entries.filter(entry -> String.valueOf(entry.getFileName()).matches(prefix + "\\d{1,9}"))
                            .toList());
        } catch (IOException | UncheckedIOException absent) {
            return List.of();
        }
    }
}
