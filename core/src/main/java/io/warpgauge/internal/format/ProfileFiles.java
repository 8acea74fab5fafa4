package io.warpgauge.internal.format;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.NumberOrder;
import io.warpgauge.internal.Warnings;
import io.warpgauge.internal.session.Setting;
import io.warpgauge.internal.session.Settings;
import io.warpgauge.internal.spi.ProfileReader;
import io.warpgauge.internal.spi.UnknownFormatException;
import io.warpgauge.internal.store.ProfileData;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Opens any recording that Warpgauge reads, by its content, and saves profiles. */
public final class ProfileFiles {
    private static final int HEAD_BYTES = 1 << 16;

    private ProfileFiles() {}

    public static ProfileData read(Path file) throws IOException {
        ProfileData data;
        try {
            if (Files.isDirectory(file)) {
                throw new IOException("it is a folder");
            }
            try (InputStream raw = new BufferedInputStream(Files.newInputStream(file), HEAD_BYTES);
                    InputStream input = decompressed(raw)) {
                data = readerFor(input)
                        .read(
                                input,
                                String.valueOf(file.getFileName()),
                                input == raw && Files.isRegularFile(file) ? file : null);
                // Reading to the end is what verifies a gzip file's checksum.
                if (input != raw) {
                    input.transferTo(OutputStream.nullOutputStream());
                }
            }
        } catch (IOException e) {
            throw new IOException("Can't read " + file + ": " + FileErrors.describe(e), e);
        }
        boolean required = data.origin().required() || Settings.load(Map.of()).is(Setting.REQUIRED);
        return data.withOrigin(data.origin().withRequired(required));
    }

    /** Reads a file, or each recording in a folder, in the order of the numbers in their names. */
    public static List<ProfileData> readAll(Path fileOrFolder) throws IOException {
        if (!Files.isDirectory(fileOrFolder)) {
            return List.of(read(fileOrFolder));
        }
        List<Path> files;
        try (Stream<Path> entries = Files.list(fileOrFolder)) {
            files = entries.filter(file -> !Files.isDirectory(file)
                            && !String.valueOf(file.getFileName()).startsWith("."))
                    .sorted(NumberOrder.OF_PATHS)
                    .toList();
        } catch (IOException e) {
            throw new IOException("Can't read " + fileOrFolder + ": " + FileErrors.describe(e), e);
        }
        List<ProfileData> all = new ArrayList<>();
        for (Path file : files) {
            try {
                all.add(read(file));
            } catch (IOException e) {
                // A damaged recording is an error, since a rank that went missing would change the result.
                if (!(e.getCause() instanceof UnknownFormatException)) {
                    throw e;
                }
                Warnings.once("A file was passed over. " + e.getMessage());
            }
        }
        if (all.isEmpty()) {
            throw new IOException("Can't read " + fileOrFolder + ": it holds no profile or trace");
        }
        return all;
    }

    private static InputStream decompressed(InputStream raw) throws IOException {
        byte[] magic = peek(raw, 2);
        boolean gzip = magic.length == 2 && magic[0] == 0x1f && magic[1] == (byte) 0x8b;
        return gzip ? new BufferedInputStream(new GZIPInputStream(raw, HEAD_BYTES), HEAD_BYTES) : raw;
    }

    private static ProfileReader readerFor(InputStream input) throws IOException {
        // Byte-order marks and the zero bytes of UTF-16 go, and leave the ASCII that identifies a format.
        String head = new String(peek(input, HEAD_BYTES), StandardCharsets.ISO_8859_1)
                .replaceAll("[\\x00\\x80-\\xff]", "")
                .strip();
        if (head.isEmpty()) {
            throw new IOException("it is empty");
        }
        List<ProfileReader> readers = new ArrayList<>(List.of(new ProfileJsonReader()));
        ServiceLoader.load(ProfileReader.class, ProfileReader.class.getClassLoader())
                .forEach(readers::add);
        for (ProfileReader reader : readers) {
            if (reader.recognises(head)) {
                return reader;
            }
        }
        throw new UnknownFormatException("it is not "
                + readers.stream().map(ProfileReader::description).distinct().collect(Collectors.joining(" or "))
                + (readers.size() == 1 ? ". To read other tools' traces, add io.warpgauge:warpgauge-importers" : ""));
    }

    private static byte[] peek(InputStream input, int bytes) throws IOException {
        input.mark(bytes);
        byte[] head = input.readNBytes(bytes);
        input.reset();
        return head;
    }

    /** Writes beside the target and then renames, so that no reader sees half a file. */
    public static void write(ProfileData data, Path file) throws IOException {
        Path partial = file.resolveSibling(
                "." + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".partial");
        try {
            Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            try {
                try (OutputStream output = Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW)) {
                    ProfileJsonWriter.write(data, output);
                }
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw new IOException("Can't write " + file + ": " + FileErrors.describe(e), e);
        }
    }
}
