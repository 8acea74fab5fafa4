package io.warpgauge.internal.format;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpgauge.internal.io.FileErrors;
import io.warpgauge.internal.io.Reading;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.spi.FileHead;
import io.warpgauge.internal.spi.ProfileReader;
import io.warpgauge.internal.spi.UnknownFormatException;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Warnings;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** Opens any recording that Warpgauge reads, by its content, and saves profiles. */
public final class ProfileFiles {
    private static final int HEAD_BYTES = 1 << 16;
    private static final int MOST_PLAIN_ROWS = 100_000;

    private ProfileFiles() {}

    public static ProfileData read(Path file) throws IOException {
        return read(file, false).get(0);
    }

    private static List<ProfileData> read(Path file, boolean byRank) throws IOException {
        List<ProfileData> profiles;
        String name = String.valueOf(file.getFileName());
        try {
            if (Files.isDirectory(file)) {
                throw new IOException("it is a folder");
            }
            if (Files.size(file) > Limits.RECORDING_BYTES) {
                throw Limits.tooLarge(Limits.RECORDING_BYTES);
            }
            try (InputStream raw = new BufferedInputStream(
                            Reading.watched(Files.newInputStream(file), name, Files.size(file)), HEAD_BYTES);
                    InputStream input = decompressed(raw)) {
                ProfileReader reader = readerFor(input, file);
                Path plainFile = input == raw && Files.isRegularFile(file) ? file : null;
                profiles = byRank
                        ? reader.readRanks(input, name, plainFile)
                        : List.of(reader.read(input, name, plainFile));
                // Reading to the end is what verifies a gzip file's checksum.
                if (input != raw) {
                    input.transferTo(OutputStream.nullOutputStream());
                }
            }
            for (ProfileData data : profiles) {
                Limits.requireSummable(data);
            }
        } catch (IOException e) {
            throw FileErrors.unreadable(file, e);
        } finally {
            Reading.end();
        }
        return profiles;
    }

    /**
     * Reads a file, or each recording in a folder, in the order of the numbers in their names. A file that holds several
     * ranks gives a profile for each.
     */
    public static List<ProfileData> readAll(Path fileOrFolder) throws IOException {
        if (!Files.isDirectory(fileOrFolder)) {
            return read(fileOrFolder, true);
        }
        List<ProfileData> all = new ArrayList<>();
        for (Path file : WholeFiles.under(fileOrFolder, 1)) {
            try {
                all.addAll(read(file, true));
            } catch (IOException e) {
                passOverIfUnrelated(e);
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
        return gzip ? new BufferedInputStream(Limits.unpacked(raw, HEAD_BYTES), HEAD_BYTES) : raw;
    }

    private static ProfileReader readerFor(InputStream input, Path file) throws IOException {
        FileHead head = new FileHead(peek(input, HEAD_BYTES));
        if (head.isBlank()) {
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
        Optional<String> other = OtherFormats.of(head, file.toString());
        if (other.isPresent()) {
            throw new UnknownFormatException(other.get());
        }
        String cause = "it is not "
                + readers.stream().map(ProfileReader::description).distinct().collect(Collectors.joining(" or "))
                + (readers.size() == 1 ? ". To read other tools' traces, add io.warpgauge:warpgauge-importers" : "");
        // A file that is named as JSON and isn't, as after a merge, is damaged and must not be passed over as
        // unrelated.
        throw !head.isJson() && file.toString().endsWith(".json")
                ? new IOException("its JSON must begin with { or [, so " + cause)
                : new UnknownFormatException(cause);
    }

    private static byte[] peek(InputStream input, int bytes) throws IOException {
        input.mark(bytes);
        byte[] head = input.readNBytes(bytes);
        input.reset();
        return head;
    }

    public static void write(ProfileData data, Path file) throws IOException {
        WholeFiles.write(
                file,
                output ->
                        ProfileJsonWriter.write(data, file.toString().endsWith(".gz") ? compressing(output) : output));
    }

    /** Returns where a profile goes in a folder. A large one is gzipped. */
    public static Path fileFor(ProfileData data, Path folder, String key) {
        long rows = data.tables().values().stream().mapToLong(Table::size).sum();
        return folder.resolve(key + (rows > MOST_PLAIN_ROWS ? ".json.gz" : ".json"));
    }

    static OutputStream compressing(OutputStream output) throws IOException {
        return new GZIPOutputStream(output, HEAD_BYTES) {
            {
                def.setLevel(Deflater.BEST_SPEED);
            }
        };
    }

    /** Writes a profile as a value inside other JSON. */
    public static void writeEmbedded(ProfileData data, JsonGenerator json) throws IOException {
        ProfileJsonWriter.write(data, json);
    }

    /** Reads a profile that is the parser's present value. */
    public static ProfileData readEmbedded(JsonParser json) throws IOException {
        json.setCodec(new ObjectMapper());
        return ProfileJsonReader.read(json);
    }

    /** Returns whether a file is JSON that names one of Warpgauge's formats near its start. */
    public static boolean statesFormat(Path file, String format) throws IOException {
        try (InputStream input = Files.newInputStream(file)) {
            return new FileHead(input.readNBytes(HEAD_BYTES)).statesFormat(format);
        } catch (IOException e) {
            throw new IOException("Can't read " + file + ": " + FileErrors.describe(e), e);
        }
    }

    /** Warns of a file in a folder that is no recording. A damaged one stays an error, since a part that went missing would change the result. */
    public static void passOverIfUnrelated(IOException failure) throws IOException {
        if (!(failure.getCause() instanceof UnknownFormatException)) {
            throw failure;
        }
        Warnings.once("A file was passed over. " + failure.getMessage());
    }

    public static JsonGenerator generator(OutputStream output) throws IOException {
        return ProfileJsonWriter.FACTORY.createGenerator(output);
    }
}
