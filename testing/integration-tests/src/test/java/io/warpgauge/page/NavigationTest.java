package io.warpgauge.page;

import static io.warpgauge.testing.Profiles.MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

/** Getting to a test, and to a launch in it. */
class NavigationTest {
    @RegisterExtension
    final Reader reader = new Reader();

    @TempDir
    Path folder;

    private Path twoTests() throws IOException {
        Pages.save(
                folder,
                "a.GateTest.stepIsNoSlower",
                "Slower.",
                Pages.twoKernels().build(),
                result -> result.put("accept", "warpgauge accept '^a/'"));
        Pages.save(folder, "a.GateTest.theFixPasses", "", Pages.twoKernels().build(), result -> {});
        return Pages.ofResults(folder);
    }

    @Test
    void aTestIsFoundAsLogsAndKeysNameIt() throws IOException {
        Path page = twoTests();
        for (String text : List.of(
                "[ERROR]   GateTest.theFixPasses:42", "theFixPasses(GpuSession)", "a.GateTest.theFixPasses-0123abcd")) {
            reader.open(page);
            reader.find("nav input").sendKeys(text, Keys.ENTER);
            assertThat(reader.text("h2")).as(text).isEqualTo("GateTest.theFixPasses");
            assertThat(reader.script("return document.activeElement.tagName")).isEqualTo("MAIN");
        }
        reader.open(page.toUri() + "#test=GateTest.stepIsNoSlower");
        assertThat(reader.text(".command code")).isEqualTo("warpgauge accept '^a/'");

        reader.open(Pages.of(folder, Pages.twoKernels().build()).toUri() + "#test=other");
        reader.find("main a").click();
        assertThat(reader.text("main")).contains("Timeline");
    }

    @ParameterizedTest
    @CsvSource({"1280, 600", "390, 740"})
    void aChosenLaunchIsInViewAndOutlivesAReloadAndBackReturnsToTheTable(int width, int height) throws IOException {
        reader.window(width, height).open(twoTests());
        String isClear = """
const [launch, head, foot] = ['.outline', '.head', '.foot'].map(part => document.querySelector('.timeline ' + part).getBoundingClientRect());
return launch.top >= head.bottom - 2 && launch.bottom <= Math.min(foot.top, innerHeight) + 2""";

        reader.click("Kernels", "first");
        reader.click("Kernels", "second");
        reader.click("Timeline", "Next");
        assertThat(reader.script(isClear)).isEqualTo(true);
        reader.awaitAddress("at=");
        reader.browser().navigate().refresh();
        assertThat(reader.text(".readout")).startsWith("second · 30 ms");
        assertThat(reader.script(isClear)).isEqualTo(true);

        reader.browser().navigate().back();
        reader.awaitText(".matches span", "of first");
        assertThat(
                        reader.script(
                                "const link = document.activeElement, top = link.getBoundingClientRect().top; return top >= 0 && top < innerHeight && link.textContent"))
                .isEqualTo("second");
    }

    @Test
    void theHelpNeverCoversAFocusedButton() throws IOException {
        reader.window(380, 500).open(twoTests());

        assertThat(reader.script("""
const button = document.querySelector('.timeline .head button');
scrollBy(0, button.getBoundingClientRect().bottom - innerHeight + 4);
button.focus();
const box = button.getBoundingClientRect();
return document.elementFromPoint(box.x + 5, box.y + 5) === button""")).isEqualTo(true);
    }

    @Test
    void aRepeatedTestOpensOnATypicalRepeat() throws IOException {
        Profiles profile = Profiles.window(100 * MS);
        for (int i = 1; i <= 3; i++) {
            long start = 20L * i * MS;
            long end = start + i * MS;
            profile.repeat("series 1", start, end, () -> profile.kernel("k", start, end));
        }

        reader.open(Pages.of(folder, profile.build()));

        assertThat(reader.text(".shown")).isEqualTo("2.2 ms of 100 ms");
        reader.click("Timeline", "Reset");
        assertThat(reader.text(".shown")).isEqualTo("100 ms of 100 ms");
    }
}
