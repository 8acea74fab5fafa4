package io.warpgauge.internal.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.internal.spi.Detail;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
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

        assertThat(settings.number(Setting.SAMPLE_MILLIS)).isEqualTo(3);
        assertThat(settings.number(Setting.BUFFER_MEGABYTES)).isEqualTo(12);
        assertThat(settings.is(Setting.PROFILE_ALL)).isTrue();
        assertThat(settings.detail(Detail.LEAN)).isEqualTo(Detail.LEAN);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "warpgauge.requierd|true|Unknown setting warpgauge.requierd. The settings are warpgauge.enabled, warpgauge.required,",
                "WARPGAUGE_REQUIRE|true|Unknown setting WARPGAUGE_REQUIRE. The settings are WARPGAUGE_ENABLED,",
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
    void theManualListsEverySetting() throws IOException {
        assertThat(Files.readString(Inputs.checkout().resolve("docs/settings.md")))
                .contains(Arrays.stream(Setting.values())
                        .map(setting -> "`" + setting.key() + "`")
                        .toList());
    }
}
