package io.warpgauge.internal.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpgauge.internal.io.FileErrors;
import io.warpgauge.internal.sensors.SampleJson;
import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.SampleStore;
import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Samples in a file, a line each. The file is opened for each sample, so it can be rotated at any time. */
public final class JsonLinesStore implements SampleStore {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final String LINE_START = "{\"time\":";
    private static final int HEAD_BYTES = 4096;

    private final Path file;

    private JsonLinesStore(Path file) {
        this.file = file;
    }

    public static JsonLinesStore open(Path file) throws IOException {
        try {
            Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            if (Files.exists(file)) {
                try (InputStream input = Files.newInputStream(file)) {
                    parse(new String(input.readNBytes(HEAD_BYTES), UTF_8)
                            .lines()
                            .filter(line -> !line.isBlank())
                            .findFirst()
                            .orElse(""));
                }
            }
        } catch (IOException e) {
            throw new IOException("Can't keep samples in " + file + ": " + FileErrors.describe(e), e);
        }
        return new JsonLinesStore(file);
    }

    @Override
    public synchronized void add(GpuSample sample) throws IOException {
        String line = (endsInsideALine() ? "\n" : "") + SampleJson.of(sample) + "\n";
        // A channel would be closed by an interrupt, in the middle of a line.
        try (OutputStream output = new FileOutputStream(file.toFile(), true)) {
            output.write(line.getBytes(UTF_8));
        }
    }

    private boolean endsInsideALine() throws IOException {
        if (file.toFile().length() == 0) {
            return false;
        }
        try (RandomAccessFile content = new RandomAccessFile(file.toFile(), "r")) {
            content.seek(Math.max(0, content.length() - 1));
            return content.read() != '\n';
        }
    }

    @Override
    public void forEach(int deviceId, Instant from, Instant to, Consumer<GpuSample> action) throws IOException {
        if (!Files.exists(file)) {
            return;
        }
        long number = 1;
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine(), number++) {
                GpuSample sample = parse(line);
                if (sample != null
                        && sample.deviceId() == deviceId
                        && !sample.time().isBefore(from)
                        && !sample.time().isAfter(to)) {
                    action.accept(sample);
                }
            }
        } catch (IOException e) {
            throw new IOException("Can't read line " + number + " of " + file + ": " + FileErrors.describe(e), e);
        }
    }

    /** Returns null for a blank line, and for one that is still being written or that a crash cut short. */
    private static @Nullable GpuSample parse(String line) throws IOException {
        String text = line.replace("\uFEFF", "").strip();
        boolean cut = LINE_START.startsWith(text) || (text.startsWith(LINE_START) && !text.endsWith("}"));
        return cut ? null : SampleJson.read(JSON.readTree(text));
    }
}
