package io.warpgauge.internal.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.internal.settings.Setting;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openjdk.jmh.profile.ProfilerException;

class ProfilerOptionsTest {
    @Test
    void optionsBecomeSettings() throws ProfilerException {
        ProfilerOptions options = ProfilerOptions.parse("required=true; top=2;cupti=/a=b;");

        assertThat(options.settings().is(Setting.REQUIRED)).isTrue();
        assertThat(options.settings().get(Setting.CUPTI)).contains(Path.of("/a=b"));
        assertThat(options.topKernels()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "help|Usage: -prof gpu:",
                "requird=true|Unknown option \"requird=true\"",
                "required|Unknown option",
                "top=-1|The option top must be",
                "detail=most|must be full or lean"
            })
    void aBadOptionIsNamed(String line, String message) {
        assertThatThrownBy(() -> ProfilerOptions.parse(line))
                .isInstanceOf(ProfilerException.class)
                .hasMessageContaining(message);
    }

    @Test
    void everySettingIsAnOptionAndIsInTheHelp() throws ProfilerException {
        for (Setting<?> setting : Setting.all()) {
            String value = Stream.of("true", "7", "pass", "lean", "table", "opencl")
                    .filter(text -> setting.type().parser().apply(text).isPresent())
                    .findFirst()
                    .orElseThrow();

            assertThat(ProfilerOptions.parse(setting.name() + "=" + value)
                            .settings()
                            .given(setting)
                            .orElseThrow())
                    .isEqualTo(setting.type().parse("", value));
            assertThatThrownBy(() -> ProfilerOptions.parse("help"))
                    .hasMessageContainingAll("  " + setting.name() + "=<", setting.meaning());
        }
    }
}
