package io.warpgauge.internal.bench;

import static java.util.Objects.requireNonNull;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.browser.Browsers;
import io.warpgauge.internal.store.CallStack;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.report.GpuReports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.openqa.selenium.chrome.ChromeDriver;

/** Opening, zooming and pointing in Chromium, on a page with as many events as a timeline holds. */
public final class LargePage {
    /** The last step of a made-up run may add 44 more. */
    private static final int MANY = 249_950;

    private static final int ROUNDS = 5;

    /** Ends when the frame after the page's script has been painted, and gives the time since the page was asked for. */
    private static final String PAINTED =
            "requestAnimationFrame(() => setTimeout(() => arguments[0](performance.now())))";

    /** Gives the time of 100 events on the lanes. Reading a pixel back makes each wait for its drawing. */
    private static final String TIME_EVENTS = """
            const canvas = document.querySelector('.lanes canvas'), box = canvas.getBoundingClientRect();
            const sink = new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});
            const said = new Set(), start = performance.now();
            for (let i = 0; i < 100; i++) {
              const place = {clientX: box.left + box.width * (i + 0.5) / 100, clientY: box.top + 10};
              canvas.dispatchEvent(arguments[0] === 'zoom'
                  ? new WheelEvent('wheel', {...place, ctrlKey: true, deltaY: i < 50 ? -10 : 10})
                  : new PointerEvent('pointermove', place));
              sink.drawImage(canvas, 0, 0);
              sink.getImageData(0, 0, 1, 1);
              said.add(document.querySelector(arguments[0] === 'zoom' ? '.shown' : '.readout').textContent);
            }
            return said.size < 40 ? -1 : performance.now() - start""";

    private final ChromeDriver browser;

    private LargePage(ChromeDriver browser) {
        this.browser = browser;
    }

    public static void main(String[] arguments) throws Exception {
        Path driver = Path.of(System.getProperty("chromedriver"));
        Targets.require(Files.isExecutable(driver), "chromedriver is not on the PATH. Install chromium-driver.");
        Path many = Path.of(arguments[0], "many.html");
        Path few = Path.of(arguments[0], "few.html");
        Path bare = Path.of(arguments[0], "bare.html");
        GpuReports.writeHtml(GpuProfile.fromData(MadeUpRun.of(MANY, 0)), many);
        GpuReports.writeHtml(GpuProfile.fromData(MadeUpRun.of(MANY / 10, 0)), few);
        writeBare(many, bare, "\"shares\":[{");
        Targets targets = new Targets();
        LargePage page = new LargePage(Browsers.chromium(driver));
        try {
            double[] opening = Targets.medians(ROUNDS, List.of(() -> page.open(many), () -> page.open(bare)));
            targets.reportRatio("a page that only parses the same data, to open", opening[0], opening[1], 3);
            Path stacks = Path.of(arguments[0], "stacks.html");
            GpuReports.writeHtml(withStacks(), stacks);
            writeBare(stacks, bare, "\"GPU_TIME\":[");
            opening = Targets.medians(ROUNDS, List.of(() -> page.open(stacks), () -> page.open(bare)));
            targets.reportRatio(
                    "a page that only parses the same data, to open 10,000 stacks", opening[0], opening[1], 3);
            for (String action : List.of("zoom", "point")) {
                double[] millis =
                        Targets.medians(ROUNDS, List.of(() -> page.time(many, action), () -> page.time(few, action)));
                targets.reportRatio("a tenth of the events, to " + action + " 100 times", millis[0], millis[1], 2);
            }
        } finally {
            page.browser.quit();
        }
        targets.exit();
    }

    private double open(Path file) {
        browser.get("about:blank");
        browser.get(file.toUri().toString());
        return ((Number) requireNonNull(browser.executeAsyncScript(PAINTED))).doubleValue();
    }

    private double time(Path file, String action) {
        open(file);
        double millis = ((Number) requireNonNull(browser.executeScript(TIME_EVENTS, action))).doubleValue();
        Targets.require(millis > 0, "the page did not answer each attempt to " + action);
        return millis;
    }

    private static void writeBare(Path page, Path bare, String needed) throws IOException {
        String html = Files.readString(page);
        Targets.require(html.contains("\"omitted\":0") && html.contains(needed), "the page is not whole");
        Files.writeString(
                bare,
                html.substring(0, html.indexOf("<script>"))
                        + "<script>JSON.parse(document.querySelector('script.view').textContent)</script>");
    }

    /** Each stack has 40 frames that all share, and then 30 that branch out. */
    private static GpuProfile withStacks() {
        ProfileData run = MadeUpRun.of(40_000, 0);
        Table kernels = run.table(RowKind.KERNEL);
        Targets.require(kernels.size() >= 10_000, "there are too few launches");
        Table sites = new Table(RowKind.CALL_SITE);
        Random random = new Random(1);
        for (int row = 0; row < 10_000; row++) {
            CallStack stack = new CallStack(null, "Main.main");
            for (int depth = 1; depth < 70; depth++) {
                stack = new CallStack(
                        stack,
                        "com.example.Layer" + depth + ".step" + (depth < 40 ? 0 : depth == 69 ? row : random.nextInt(3))
                                + "(Layer.java:1)");
            }
            sites.add(new Row()
                    .reset(RowKind.CALL_SITE)
                    .set(Column.CORRELATION, kernels.correlation(row))
                    .name(stack.frame())
                    .stack(stack));
        }
        Map<RowKind, Table> tables =
                Map.of(RowKind.KERNEL, kernels.select(IntStream.range(0, 10_000)), RowKind.CALL_SITE, sites);
        return GpuProfile.fromData(run.withEvents(run.window(), tables, List.of()));
    }
}
