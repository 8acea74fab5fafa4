package io.warpgauge.page;

import static io.warpgauge.testing.Profiles.MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Point;
import org.openqa.selenium.Rectangle;

class FlameTest {
    private static final String HOSTILE = "x.</script><img src=x onerror=document.title='hit'>.run";

    @RegisterExtension
    final Reader chromium = new Reader();

    @TempDir
    Path folder;

    static GpuProfile profile(long millis) {
        String[] shared = IntStream.range(0, 30)
                .mapToObj(i -> "org.junit.Frame.call" + i + "(Frame.java:1)")
                .toArray(String[]::new);
        Function<String, String[]> under =
                frame -> Stream.concat(Stream.of(shared), Stream.of(frame)).toArray(String[]::new);
        return Profiles.window(100 * MS)
                .launchedBy("gemm", 0, millis * MS, under.apply("a.Encoder.run(Encoder.java:2)"))
                .launchedBy("gemm", 80 * MS, 85 * MS, under.apply(HOSTILE))
                .launchedBy("relu", 90 * MS, 95 * MS, under.apply(HOSTILE))
                .build();
    }

    /** Returns a point in a row, counted from the top. */
    private static Point at(Reader reader, int row, double share) {
        reader.script("document.querySelector('.flame').scrollIntoView()");
        Rectangle box = reader.find(".flame canvas").getRect();
        return new Point(
                box.x + (int) (share * box.width),
                box.y - ((Number) reader.script("return scrollY")).intValue() + 18 * row + 9);
    }

    /** Uses the flame graph of {@code profile(30)} by mouse and by keyboard. */
    static void use(Reader reader) {
        Supplier<String> said = () -> reader.text(".flame .readout");
        reader.point(at(reader, 1, 0.5));
        assertThat(said.get()).isEqualTo("30 ms (75%) a.Encoder.run(Encoder.java:2)");
        Point hostile = at(reader, 1, 0.9);
        reader.drag(hostile, hostile);
        assertThat(said.get()).isEqualTo("10 ms (25%) " + HOSTILE);
        reader.point(at(reader, 0, 0.25));
        assertThat(said.get()).as("zoomed").isEqualTo("5 ms (12.5%) gemm");

        reader.type(Keys.ARROW_UP, Keys.ARROW_RIGHT);
        assertThat(said.get()).isEqualTo("5 ms (12.5%) relu");
        reader.type(Keys.ESCAPE, Keys.ARROW_DOWN, Keys.ARROW_LEFT);
        assertThat(said.get()).contains("a.Encoder.run");
        reader.type("/", "gemm");
        assertThat(reader.text(".matched")).isEqualTo("Matched 35 ms (87.5%)");
        reader.type(Keys.ENTER, "n");
        assertThat(said.get()).isEqualTo("5 ms (12.5%) gemm");
        reader.find(".flame select").sendKeys("L");
        assertThat(reader.text(".matched")).isEqualTo("Matched 2 launches (66.7%)");
        assertThat(reader.script("return document.images.length + document.title"))
                .asString()
                .startsWith("0")
                .doesNotContain("hit");
    }

    @Test
    void itAnswersTheMouseAndTheKeys() throws IOException {
        chromium.open(Pages.of(folder, profile(30)));

        use(chromium);
        int folded = chromium.find(".flame canvas").getRect().height;
        chromium.click("Flame graph", "Show 27 shared frames");
        assertThat(chromium.find(".flame canvas").getRect().height).isEqualTo(folded + 27 * 18);
    }

    @Test
    void twoRecordingsOpenOnTheirDifference() throws IOException {
        profile(30).write(folder.resolve("old.json"));
        profile(60).write(folder.resolve("new.json"));

        chromium.open(Pages.of(folder, folder.resolve("old.json"), folder.resolve("new.json")));

        assertThat(chromium.texts(".growth li")).containsExactly("a.Encoder.run: 30 ms to 60 ms, +100%");
        chromium.point(at(chromium, 1, 0.5));
        assertThat(chromium.text(".flame .readout")).isEqualTo("30 ms to 60 ms, +100.0% a.Encoder.run");
    }
}
