package io.warpgauge.internal.format;

import io.warpgauge.internal.io.FileErrors;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.ProfileData;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;

/**
 * A file of parts that is only ever added to, so that a writer which is killed leaves all but its last. Each part is a length
 * and a gzipped profile, and a length of 0 says that the recording ended.
 */
public final class Spool {
    private Spool() {}

    public static byte[] pack(ProfileData part) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        // Work belongs to a part by its arrival, but a profile's window must hold its work.
        ProfileJsonWriter.write(
                part.withEvents(part.window().plus(Intervals.of(part.workTables())), part.tables(), part.losses()),
                ProfileFiles.compressing(bytes));
        return bytes.toByteArray();
    }

    public static ProfileData unpack(byte[] packed) throws IOException {
        try (InputStream input = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            return new ProfileJsonReader().read(input, "part", null);
        }
    }

    /** Adds a packed part whole or not at all. An interrupt would close a channel, so it uses none. */
    public static void append(Path file, byte[] packed) throws IOException {
        try (RandomAccessFile output = new RandomAccessFile(file.toFile(), "rw")) {
            long length = output.length();
            try {
                output.seek(length);
                output.write(ByteBuffer.allocate(Integer.BYTES + packed.length)
                        .putInt(packed.length)
                        .put(packed)
                        .array());
            } catch (IOException e) {
                output.setLength(length);
                throw e;
            }
        }
    }

    public static void end(Path file) throws IOException {
        append(file, new byte[0]);
    }

    /** Gives each whole part, and returns whether the recording ended. */
    public static boolean read(Path file, Consumer<ProfileData> each) throws IOException {
        try (DataInputStream input = new DataInputStream(new BufferedInputStream(new FileInputStream(file.toFile())))) {
            for (int length = input.readInt(); length != 0; length = input.readInt()) {
                byte[] packed = input.readNBytes(Math.max(0, length));
                if (packed.length != length) {
                    return false;
                }
                each.accept(unpack(packed));
            }
            return true;
        } catch (EOFException cutShort) {
            return false;
        } catch (IOException e) {
            throw new IOException("Can't read " + file + ": " + FileErrors.describe(e), e);
        }
    }

    /** Returns whether a file has its end mark, or is gone. */
    public static boolean hasEnded(Path file) {
        try (RandomAccessFile input = new RandomAccessFile(file.toFile(), "r")) {
            for (int length = input.readInt(); length != 0; length = input.readInt()) {
                input.seek(input.getFilePointer() + Integer.toUnsignedLong(length));
            }
            return true;
        } catch (IOException cutShortOrGone) {
            return Files.notExists(file);
        }
    }
}
