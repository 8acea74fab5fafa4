package io.warpgauge.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @Test
    void theFrameworkComesFirstThenPropertiesThenTheEnvironment() {
        Settings settings = Settings.of(
                Map.of(
                        "WARPGAUGE_SAMPLE_MILLIS",
                        "1",
                        "WARPGAUGE_BUFFER_MEGABYTES",
                        "11",
                        "WARPGAUGE_PROFILE_ALL",
                        " TRUE ",
                        "PATH",
                        "/bin"),
                Map.of("warpgauge.sampleMillis", "2", "warpgauge.bufferMegabytes", "12"),
                Map.of("warpgauge.sampleMillis", "3"));

        assertThat(settings.get(Setting.SAMPLE_MILLIS)).isEqualTo(3);
        assertThat(settings.get(Setting.BUFFER_MEGABYTES)).isEqualTo(12);
        assertThat(settings.is(Setting.PROFILE_ALL)).isTrue();
        assertThat(settings.given(Setting.DETAIL).orElse(Detail.LEAN)).isEqualTo(Detail.LEAN);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "warpgauge.requierd|true|Unknown setting warpgauge.requierd. The settings are warpgauge.required, warpgauge.unchecked,",
                "WARPGAUGE_REQUIRE|true|Unknown setting WARPGAUGE_REQUIRE. The settings are WARPGAUGE_REQUIRED,",
                "warpgauge.required|yes|The setting warpgauge.required must be true or false, but is \"yes\"",
                "WARPGAUGE_DETAIL|max|The setting WARPGAUGE_DETAIL must be full or lean, but is \"max\"",
                "warpgauge.bufferMegabytes|1|The setting warpgauge.bufferMegabytes must be a whole number from 2 to 1000000",
                "warpgauge.cupti|''|The setting warpgauge.cupti must be a path"
            })
    void anUnknownOrMalformedSettingIsNamed(String name, String value, String message) {
        assertThatThrownBy(() -> Settings.of(Map.of(name, value), Map.of(name, value), Map.of()))
                .hasMessageStartingWith(message);
    }

    @Test
    void requiredCannotBeSilencedByDisabling() {
        assertThatThrownBy(() -> Settings.of(
                        Map.of("WARPGAUGE_REQUIRED", "true"), Map.of("warpgauge.enabled", "false"), Map.of()))
                .hasMessageContaining("contradict");
    }

    @Test
    void theManualHasEachSettingInOrderWithItsDefaultAndMeaning() throws IOException {
        List<String> rows = Files.readAllLines(Inputs.checkout().resolve("docs/reference.md")).stream()
                .filter(line -> line.startsWith("| `" + Setting.PREFIX))
                .map(line -> line.replace("`", "").replaceAll("\\[(.*?)]\\(.*?\\)", "$1"))
                .toList();

        assertThat(rows)
                .zipSatisfy(
                        Setting.all(),
                        (row, setting) -> assertThat(row)
                                .startsWith("| " + setting.key() + " | " + setting.shownDefault() + " | "
                                        + setting.meaning()));
    }

    @Test
    void theTestOnThisThreadComesBeforeTheRunWhichHoldsOnEveryThread() {
        Supplier<Integer> period = () -> Settings.current().get(Setting.SAMPLE_MILLIS);
        RunScope run = RunScope.open(() -> Settings.load(Map.of("warpgauge.sampleMillis", "7")));
        try (run) {
            Runnable leave = new TestScope(Settings.load(Map.of("warpgauge.sampleMillis", "8")), () -> "test").enter();
            int inTheTest = period.get();
            int onAWorker = CompletableFuture.supplyAsync(period, task -> new Thread(task).start())
                    .join();
            leave.run();

            assertThat(List.of(inTheTest, onAWorker, period.get())).containsExactly(8, 7, 7);
        }
        assertThat(period.get()).isEqualTo(100);
    }
}
