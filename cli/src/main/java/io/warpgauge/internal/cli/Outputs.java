package io.warpgauge.internal.cli;

import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds a test run's output folder when none is named. */
final class Outputs {
    private Outputs() {}

    static Path usual(Settings settings) {
        Path gradle = Path.of("build", "warpgauge");
        return settings.given(Setting.OUTPUT_DIR).isEmpty()
                        && !Files.exists(settings.get(Setting.OUTPUT_DIR))
                        && Files.exists(gradle)
                ? gradle
                : settings.get(Setting.OUTPUT_DIR);
    }
}
