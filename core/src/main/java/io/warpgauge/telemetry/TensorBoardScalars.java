package io.warpgauge.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.Measured;
import io.warpgauge.internal.io.FileErrors;
import io.warpgauge.internal.sensors.Sensors;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.zip.CRC32C;

/**
 * Writes samples as TensorBoard scalars, such as {@code gpu0/utilizationPercent}. Add it to a tracker as a listener,
 * or give it stored samples. A scalar's step is the number of its sample.
 */
public final class TensorBoardScalars implements SampleListener, Closeable {
    // The format is a few fields of TensorFlow's Event message, in TFRecord frames. They are encoded here because a
    // protobuf runtime on the class path would clash with Spark's or TensorFlow's own.
    private static final int EVENT_WALL_TIME = 1 << 3 | 1;
    private static final int EVENT_STEP = 2 << 3;
    private static final int EVENT_FILE_VERSION = 3 << 3 | 2;
    private static final int EVENT_SUMMARY = 5 << 3 | 2;
    private static final int SUMMARY_VALUE = 1 << 3 | 2;
    private static final int VALUE_TAG = 1 << 3 | 2;
    private static final int VALUE_NUMBER = 2 << 3 | 5;
    private static final int MOST_EVENT_BYTES = 2048;

    private final OutputStream output;
    private final Map<Integer, Long> steps = new HashMap<>();

    private TensorBoardScalars(OutputStream output) {
        this.output = output;
    }

    /** Starts a new event file in a run's folder, which is what {@code tensorboard --logdir} takes. */
    public static TensorBoardScalars open(Path folder) throws IOException {
        Instant now = Instant.now();
        try {
            Path file = Files.createFile(Files.createDirectories(folder)
                    .resolve("events.out.tfevents." + now.getEpochSecond() + ".warpgauge." + UUID.randomUUID()));
            Files.write(file, frame(delimited(event(now), EVENT_FILE_VERSION, "brain.Event:2".getBytes(UTF_8))));
            return new TensorBoardScalars(new FileOutputStream(file.toFile(), true));
        } catch (IOException e) {
            throw new IOException("Can't write TensorBoard events in " + folder + ": " + FileErrors.describe(e), e);
        }
    }

    @Override
    public synchronized void onSample(GpuSample sample) throws IOException {
        ByteBuffer summary = message();
        for (Sensor sensor : Sensors.ALL) {
            Measured<Long> reading = sample.get(sensor);
            if (reading.isPresent()) {
                ByteBuffer value = delimited(
                        message(), VALUE_TAG, ("gpu" + sample.deviceId() + "/" + Sensors.key(sensor)).getBytes(UTF_8));
                delimited(
                        summary,
                        SUMMARY_VALUE,
                        bytes(value.put((byte) VALUE_NUMBER)
                                .putFloat(reading.get().floatValue())));
            }
        }
        ByteBuffer event =
                varint(event(sample.time()).put((byte) EVENT_STEP), steps.merge(sample.deviceId(), 1L, Long::sum) - 1);
        output.write(frame(delimited(event, EVENT_SUMMARY, bytes(summary))));
    }

    /** Closes the file. Close the tracker first, so that its last samples arrive. */
    @Override
    public synchronized void close() throws IOException {
        output.close();
    }

    private static ByteBuffer message() {
        return ByteBuffer.allocate(MOST_EVENT_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static ByteBuffer event(Instant time) {
        return message().put((byte) EVENT_WALL_TIME).putDouble(time.getEpochSecond() + time.getNano() / 1e9);
    }

    private static ByteBuffer delimited(ByteBuffer message, int field, byte[] content) {
        return varint(message.put((byte) field), content.length).put(content);
    }

    private static ByteBuffer varint(ByteBuffer message, long value) {
        long left = value;
        for (; left >= 0x80; left >>>= 7) {
            message.put((byte) (left | 0x80));
        }
        return message.put((byte) left);
    }

    private static byte[] bytes(ByteBuffer message) {
        byte[] bytes = new byte[message.position()];
        message.get(0, bytes);
        return bytes;
    }

    private static byte[] frame(ByteBuffer event) {
        byte[] content = bytes(event);
        ByteBuffer frame = message().putLong(content.length);
        return bytes(frame.putInt(checksum(bytes(frame))).put(content).putInt(checksum(content)));
    }

    private static int checksum(byte[] bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return Integer.rotateRight((int) crc.getValue(), 15) + 0xa282ead8;
    }
}
