package io.warpgauge.forked;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpgauge.GpuProfile;
import io.warpgauge.harness.Command;
import io.warpgauge.harness.JUnitRun;
import io.warpgauge.internal.page.OutputFolder;
import io.warpgauge.internal.page.TestResult;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.testing.Inputs;
import io.warpgauge.testing.Profiles;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The HTML page, in headless Chromium. */
class PageTest {
    private static final String HOSTILE = "</script><img src=x onerror=console.error(1)><!--k<int>";

    @TempDir
    Path folder;

    /** Opens the page with a script that uses it as a reader would, and returns what that saw. */
    private JsonNode use(Path page, String... flags) throws Exception {
        Path driven = folder.resolve("driven.html");
        Files.writeString(
                driven,
                Files.readString(page)
                        .replace(
                                "</body>",
                                "<script>"
                                        + Files.readString(Inputs.checkout()
                                                .resolve("testing/integration-tests/src/test/resources/use-page.js"))
                                        + "</script></body>"));
        String output = Command.of(
                        Inputs.program("chromium"),
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--enable-logging=stderr",
                        "--window-size=1300,900",
                        // Chromium has no sandbox for root, as in a container.
                        System.getProperty("user.name").equals("root") ? List.of("--no-sandbox") : List.of(),
                        List.of(flags),
                        "--user-data-dir=" + folder.resolve("browser"),
                        "--dump-dom",
                        driven.toUri())
                .run()
                .succeeded()
                .output();
        assertThat(output.lines().filter(line -> line.contains(":CONSOLE"))).isEmpty();
        Matcher seen = Pattern.compile("data-seen=\"([^\"]*)\"").matcher(output);
        assertThat(seen.find()).isTrue();
        return new ObjectMapper().readTree(URLDecoder.decode(seen.group(1), UTF_8));
    }

    private Path report(Object... arguments) throws Exception {
        Command.java("io.warpgauge.internal.cli.Main", "report", List.of(arguments), "-o", folder.resolve("page.html"))
                .run()
                .succeeded();
        return folder.resolve("page.html");
    }

    @Test
    void twoForksOfTheSamplesShareOnePage() throws Exception {
        Path output = folder.resolve("out");
        for (String test : List.of("samples.PipelineTest", "demo.GateTest")) {
            Command.java(
                            "-Dwarpgauge.outputDir=" + output,
                            "-Dwarpgauge.sampleMillis=1",
                            "-Dwarpgauge.baselineDir=" + folder.resolve("base"),
                            "-Dwarpgauge.accept=true",
                            JUnitRun.class.getName(),
                            "io.warpgauge." + test)
                    .onSimulator("")
                    .run()
                    .succeeded();
        }
        Command.java(
                        "-Dwarpgauge.outputDir=" + output,
                        "-Dwarpgauge.sampleMillis=1",
                        "-Dwarpgauge.baselineDir=" + folder.resolve("base"),
                        "-Ddemo.spinMicros=240",
                        JUnitRun.class.getName(),
                        "io.warpgauge.demo.GateTest")
                .onSimulator("")
                .run()
                .succeeded();

        JsonNode seen = use(output.resolve("index.html"));

        assertThat(seen.get("entries").toString()).contains("PipelineTest.");
        assertThat(seen.at("/entries/0").asText()).isEqualTo("GateTest.stepIsNoSlowerfailed · REGRESSION");
        assertThat(seen.get("text").asText())
                .contains(
                        "Against the baseline: REGRESSION",
                        "200 µs240 µs+20.0%",
                        "Utilisation of device 0",
                        "Memory of device 0",
                        "Power of device 0",
                        "Critical path");
        assertThat(seen.get("drawn").toString()).contains("Ranges", "Thread ", "GPU 0 stream", "#f0930f");
    }

    @Test
    void aRealRecordingZoomsAndSortsInTheDark() throws Exception {
        JsonNode seen = use(
                report(Inputs.recording("kineto/h100_bert_small.json.gz")),
                "--force-dark-mode",
                "--blink-settings=preferredColorScheme=0");

        assertThat(seen.get("background").asText()).isEqualTo("rgb(18, 22, 29)");
        assertThat(seen.get("text").asText()).contains("H100", "Advice");
        assertThat(seen.get("zoomedShare").asDouble()).isCloseTo(1 / 8.0, within(0.001));
        List<Long> launches = new ArrayList<>();
        seen.get("sortedLaunches").forEach(count -> launches.add(count.asLong()));
        assertThat(launches).hasSizeGreaterThan(5).isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void aLargeProfileDrawsByPixelsAndItsNamesStayText() throws Exception {
        GpuProfile profile = Profiles.steady(HOSTILE, 100_000, 1000)
                .range(HOSTILE, 1, 0, 50 * Profiles.MS)
                .add(RowKind.PAUSE, row -> row.span(0, 5))
                .build();
        OutputFolder output = new OutputFolder(folder);
        output.save(new TestResult("t", HOSTILE, TestResult.Status.FAILED, HOSTILE, HOSTILE, List.of()), profile);
        output.writePage();

        JsonNode seen = use(output.page());

        assertThat(seen.get("background").asText()).isEqualTo("rgb(246, 247, 249)");
        assertThat(seen.get("text").asText()).startsWith(HOSTILE).contains("100,000 launches");
        assertThat(seen.get("pointed").asText()).startsWith("1 µs at").endsWith(HOSTILE);
        assertThat(seen.get("images").asInt()).isZero();
        assertThat(seen.get("drawn").toString()).contains("JVM pauses");
        assertThat(seen.get("rectanglesInAFrame").asInt()).isBetween(100, 3000);
    }

    @Test
    void aTrendHasAPointForEachRun() throws Exception {
        for (int run = 1; run <= 3; run++) {
            Profiles.steady("k", 10, run * 1001L).build().write(folder.resolve("run" + run + "/profiles/t.json"));
        }

        JsonNode seen = use(report("--trend", folder.resolve("run1"), folder.resolve("run2"), folder.resolve("run3")));

        assertThat(seen.get("text").asText())
                .contains("made up on Made-up GPU", "run1: 10.01 µs", "run2: 20.02 µs", "run3: 3.003 µs");
    }
}
