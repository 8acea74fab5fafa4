package io.warpgauge.internal.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.counters.Metric;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reading each page of a made-up Nsight Compute export, against a bare parse by the same CSV library, and against one ten times as large. */
@SuppressWarnings("InlineFormatString") // the columns read better apart from the code
public final class LargeExport {
    private static final int LAUNCHES = 10_000;
    private static final String HEADER =
            "\"ID\",\"Process ID\",\"Process Name\",\"Host Name\",\"Kernel Name\",\"Context\",\"Stream\",\"Block Size\",\"Grid Size\",\"Device\",\"CC\"";
    private static final String LAUNCH =
            "\"%d\",\"406\",\"java\",\"127.0.0.1\",\"void gemm<float, %d>(unsigned long, const T1 *, T1 *)\",\"1\",\"7\",\"(32, 8, 1)\",\"(32, 128, 1)\",\"0\",\"8.6\"";
    /** About as many as the basic set has on each page. */
    private static final int RAW_METRICS = 250;

    private static final int DETAILS = 40;

    private LargeExport() {}

    public static void main(String[] arguments) throws Exception {
        Targets targets = new Targets();
        for (boolean raw : new boolean[] {true, false}) {
            Path small = write(Path.of(arguments[0], "small.csv"), raw, LAUNCHES);
            Path large = write(Path.of(arguments[0], "large.csv"), raw, 10 * LAUNCHES);
            read(small, LAUNCHES);
            parse(small);
            double[] millis = Targets.medians(
                    3, List.of(() -> parse(small), () -> read(small, LAUNCHES), () -> read(large, 10 * LAUNCHES)));
            String page = raw ? "raw" : "details";
            targets.reportRatio("a bare parse of the " + page + " page", millis[1], millis[0], 2);
            targets.reportRatio("a " + page + " page of a tenth the launches", millis[2], millis[1], 13);
        }
        targets.exit();
    }

    private static double read(Path file, int launches) throws IOException {
        System.gc();
        long start = System.nanoTime();
        Targets.require(GpuProfile.read(file).launchCount().get() == launches, "launches were lost");
        return (System.nanoTime() - start) / 1e6;
    }

    private static double parse(Path file) throws IOException {
        System.gc();
        long start = System.nanoTime();
        long cells = 0;
        try (CSVParser rows = CSVParser.parse(file, UTF_8, CSVFormat.DEFAULT)) {
            for (CSVRecord row : rows) {
                cells += row.size();
            }
        }
        Targets.require(cells > LAUNCHES, "the file is empty");
        return (System.nanoTime() - start) / 1e6;
    }

    private static Path write(Path file, boolean raw, int launches) throws IOException {
        List<String> names = Stream.concat(
                        Metric.Use.STANDARD.names().stream(),
                        IntStream.range(0, RAW_METRICS).mapToObj(i -> "sm__made_up_" + i + ".sum"))
                .limit(raw ? RAW_METRICS : DETAILS)
                .toList();
        Random random = new Random(1);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(HEADER
                    + (raw
                            ? ",\"" + String.join("\",\"", names) + "\"\n\"\"" + ",\"\"".repeat(10 + names.size())
                            : ",\"Section Name\",\"Metric Name\",\"Metric Unit\",\"Metric Value\"")
                    + "\n");
            for (int id = 0; id < launches; id++) {
                String launch = String.format(Locale.ROOT, LAUNCH, id, random.nextInt(200));
                out.write(raw ? launch : "");
                for (String name : names) {
                    String value = ",\"" + (1 + random.nextInt(999))
                            + (random.nextBoolean()
                                    ? "," + (100 + random.nextInt(900))
                                    : "." + (10 + random.nextInt(90)))
                            + "\"";
                    out.write(
                            raw
                                    ? value
                                    : launch + ",\"Command line profiler metrics\",\"" + name + "\",\"\"" + value
                                            + "\n");
                }
                out.write(raw ? "\n" : "");
            }
        }
        return file;
    }
}
