package io.warpgauge.page;

import static io.warpgauge.page.Pages.GPU;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.internal.browser.Browsers;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.firefox.FirefoxDriver;

/** The page's main uses in a second browser. */
class FirefoxTest {
    @Test
    void thePageDrawsAnswersAndGoesBack(@TempDir Path folder) throws IOException {
        Pages.save(folder, "T.one", "Too slow.", Pages.twoKernels().build(), result -> {});
        Pages.save(folder, "T.two", "", null, result -> {});
        FirefoxDriver firefox = Browsers.firefox(Inputs.program("firefox-esr"), Inputs.geckodriver());
        try {
            Reader reader = new Reader(firefox);
            reader.open(Pages.ofResults(folder));

            assertThat(reader.pixels(reader.at(GPU, 0.35), 1)).containsExactly("#ff2b6fc2");
            assertThat(reader.point(reader.at(GPU, 0.25))).startsWith("first · 30 ms at 10 ms");
            reader.drag(reader.at("", 0.45), reader.at("", 0.65));
            assertThat(reader.text(".stretch span")).contains("ms host code");
            reader.click("Kernels", "second");
            reader.type(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
            assertThat(reader.text(".matches span")).isEqualTo("1 of 1 launch of second");
            reader.click("", "T.two");
            firefox.navigate().back();
            reader.awaitText(".matches span", "1 launch of second");

            reader.open(Pages.of(folder, FlameTest.profile(30)));
            FlameTest.use(reader);
        } finally {
            firefox.quit();
        }
    }
}
