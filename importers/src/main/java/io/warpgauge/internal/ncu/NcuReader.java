package io.warpgauge.internal.ncu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.settings.Api;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.FileHead;
import io.warpgauge.internal.spi.ProfileReader;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.ProfileData;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.CloseShieldReader;
import org.jspecify.annotations.Nullable;

/** Reads what {@code ncu --csv} prints, of the raw page or the details page, and has {@code ncu} make that of a report. */
public final class NcuReader implements ProfileReader {
    private static final String REPORT = "NVR\0";
    private static final Pattern HEADER = Pattern.compile("(?m)(\"ID\"|^ID)([,;\\t])\"?Process ID\\b");
    private static final Pattern MESSAGE = Pattern.compile("(?m)^==(PROF|WARNING|ERROR)== ");

    @Override
    public String description() {
        return "an Nsight Compute export";
    }

    @Override
    public boolean recognises(FileHead head) throws IOException {
        if (head.startsWith(REPORT)) {
            return true;
        }
        StringWriter start = new StringWriter();
        text(head.stream()).transferTo(start);
        return HEADER.matcher(start.getBuffer()).find()
                || MESSAGE.matcher(start.getBuffer()).find();
    }

    /** PowerShell saves a program's output as UTF-16. */
    private static BufferedReader text(InputStream input) throws IOException {
        BOMInputStream bytes = BOMInputStream.builder()
                .setInputStream(input)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new BufferedReader(
                new InputStreamReader(bytes, Objects.requireNonNullElse(bytes.getBOMCharsetName(), UTF_8.name())),
                1 << 16);
    }

    @Override
    public ProfileData read(InputStream input, String name, @Nullable Path plainFile) throws IOException {
        PushbackInputStream start = new PushbackInputStream(input, REPORT.length());
        byte[] magic = start.readNBytes(REPORT.length());
        start.unread(magic);
        if (!new FileHead(magic).startsWith(REPORT)) {
            return readCsv(text(start), name);
        }
        if (plainFile == null) {
            throw new IOException("it is a packed Nsight Compute report. Unpack it first");
        }
        try {
            return Gpu.backendOf(Api.CUDA).readNsightReport(plainFile, Settings.current(), csv -> readCsv(csv, name));
        } catch (UnavailableException e) {
            throw new IOException("it is an Nsight Compute report, which only ncu can read, and " + e.getMessage(), e);
        }
    }

    private static ProfileData readCsv(BufferedReader text, String name) throws IOException {
        String complaint = "";
        long skipped = 0;
        for (String line = text.readLine(); line != null; line = text.readLine(), skipped++) {
            Matcher header = HEADER.matcher(line);
            if (header.find()) {
                CSVFormat format = CSVFormat.DEFAULT
                        .builder()
                        .setDelimiter(header.group(2))
                        .get();
                try (CSVParser rows = format.parse(CloseShieldReader.wrap(text));
                        CSVParser headings = CSVParser.parse(line.substring(header.start()), format)) {
                    Launches launches = new Launches(complaint);
                    Page page = new Page(headings.getRecords().get(0).toList(), launches);
                    for (CSVRecord row : rows) {
                        page.take(row.values(), skipped + 1 + rows.getCurrentLineNumber());
                    }
                    page.end();
                    return launches.profile(name);
                } catch (UncheckedIOException e) {
                    throw new IOException(
                            "its table is damaged or cut off: "
                                    + requireNonNull(e.getCause()).getMessage(),
                            e);
                }
            }
            if (complaint.isEmpty() && (line.startsWith("==ERROR== ") || line.startsWith("==WARNING== No kernels"))) {
                complaint = line;
            }
        }
        throw new IOException("it is Nsight Compute's output, but has no table. "
                + (complaint.isEmpty() ? "Run ncu with --csv" : "It says: " + complaint));
    }
}
