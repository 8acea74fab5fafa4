package io.warpgauge.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.UnknownFieldSet;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
    private final ScriptedDevice device = new ScriptedDevice();

    @TempDir
    Path folder;

    @Test
    void jsonLinesKeepEverySensorAndSurviveACrashInALine() throws IOException {
        Path file = folder.resolve("new/samples.jsonl");
        Arrays.stream(Sensor.values())
                .forEach(sensor ->
                        device.readings.put(sensor, (long) sensor.name().length()));
        List<GpuSample> taken = new ArrayList<>();
        for (int run = 0; run < 2; run++) {
            try (GpuTracker tracker = device.tracker()) {
                tracker.setStore(SampleStore.jsonLines(file));
                taken.add(device.second(tracker, run));
                assertThat(tracker.samples(0)).isEqualTo(taken);
            }
            Files.writeString(file, "{\"time\":\"2030-01", StandardOpenOption.APPEND);
            device.readings.clear();
        }

        assertThat(Files.readAllLines(file).get(2))
                .startsWith(
                        "{\"time\":\"2030-01-01T00:00:02Z\",\"device\":0,\"utilizationPercent\":1,\"usedMemoryBytes\":null,");
        Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", "\r\n\r\n"));
        assertThat(read(file)).isEqualTo(taken);
    }

    @Test
    void anotherKindOfFileIsNotAppendedToAndABadLineIsNamed() throws IOException {
        Path file = Files.writeString(folder.resolve("notes"), "{\"my\":\"notes\"}\n");
        assertThatThrownBy(() -> SampleStore.jsonLines(file))
                .hasMessage(
                        "Can't keep samples in " + file + ": it is not a sample, which has \"time\" and \"device\"");

        String line = "{\"time\":\"2030-01-01T00:00:00Z\",\"device\":0,\"utilizationPercent\":";
        Files.writeString(file, line + "1}\n" + line + "101}\n");
        assertThatThrownBy(() -> read(file))
                .hasMessage("Can't read line 2 of " + file + ": utilizationPercent must be from 0 to 100, but was 101");
    }

    private static List<GpuSample> read(Path file) throws IOException {
        List<GpuSample> samples = new ArrayList<>();
        SampleStore.jsonLines(file).forEach(0, Instant.MIN, Instant.MAX, samples::add);
        return samples;
    }

    @Test
    void samplesAppearInAFlightRecording() throws IOException {
        device.readings.put(Sensor.THROTTLE_MASK, 4L);
        try (Recording recording = new Recording();
                GpuTracker tracker = device.tracker()) {
            recording.start();
            device.second(tracker, 42);
            recording.dump(folder.resolve("r.jfr"));
        }

        assertThat(RecordingFile.readAllEvents(folder.resolve("r.jfr")))
                .filteredOn(event -> event.getEventType().getName().equals("io.warpgauge.GpuSample"))
                .singleElement()
                .extracting((RecordedEvent event) -> event.getLong("utilizationPercent") + " "
                        + event.getString("throttleReasons") + " " + (event.getLong("fanRpm") == Long.MIN_VALUE))
                .isEqualTo("42 power cap true");
    }

    @Test
    void tensorBoardEventsAreWhatProtobufReads() throws IOException {
        try (TensorBoardScalars board = TensorBoardScalars.open(folder);
                GpuTracker tracker = device.tracker()) {
            tracker.addListener(board);
            Arrays.stream(Sensor.values()).forEach(sensor -> device.readings.put(sensor, 1L));
            IntStream.range(0, 200).forEach(i -> device.second(tracker, i / 2));
        }
        ByteBuffer file = ByteBuffer.wrap(
                        Files.readAllBytes(folder.toFile().listFiles()[0].toPath()))
                .order(ByteOrder.LITTLE_ENDIAN);
        List<UnknownFieldSet> events = new ArrayList<>();
        while (file.hasRemaining()) {
            events.add(UnknownFieldSet.parseFrom(checked(file, (int) ByteBuffer.wrap(checked(file, 8))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .getLong())));
        }
        UnknownFieldSet last = events.get(200);
        var values = UnknownFieldSet.parseFrom(
                        last.getField(5).getLengthDelimitedList().get(0))
                .getField(1)
                .getLengthDelimitedList();
        UnknownFieldSet first = UnknownFieldSet.parseFrom(values.get(0));

        assertThat(events.get(0).getField(3).getLengthDelimitedList().get(0).toStringUtf8())
                .isEqualTo("brain.Event:2");
        assertThat(last.getField(2).getVarintList()).containsExactly(199L);
        assertThat(Double.longBitsToDouble(last.getField(1).getFixed64List().get(0)))
                .isEqualTo((double) device.now.getEpochSecond());
        assertThat(values).hasSameSizeAs(Sensor.values());
        assertThat(first.getField(1).getLengthDelimitedList().get(0).toStringUtf8())
                .isEqualTo("gpu0/utilizationPercent");
        assertThat(Float.intBitsToFloat(first.getField(2).getFixed32List().get(0)))
                .isEqualTo(99);
    }

    private static byte[] checked(ByteBuffer file, int length) {
        byte[] bytes = new byte[length];
        file.get(bytes);
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        assertThat(Integer.rotateLeft(file.getInt() - 0xa282ead8, 15)).isEqualTo((int) crc.getValue());
        return bytes;
    }
}
