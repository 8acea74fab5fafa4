package io.warpgauge.internal.amd;

import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.telemetry.DeviceSensors;
import io.warpgauge.telemetry.TelemetryBackend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Finds the cards that amdgpu drives. */
public final class AmdTelemetry implements TelemetryBackend {
    private static final Path DRM = Path.of("/sys/class/drm");
    private static final String AMD_VENDOR = "0x1002";

    @Override
    public List<DeviceSensors> open() throws IOException {
        Optional<Path> chosen = Settings.current().get(Setting.SYSFS);
        List<DeviceSensors> cards = cardsIn(chosen.orElse(DRM));
        if (cards.isEmpty() && chosen.isPresent()) {
            throw new IOException("warpgauge.sysfs is " + chosen.get()
                    + ", which has no AMD card. Set it to the folder that holds card0, as " + DRM + " does.");
        }
        return cards;
    }

    static List<DeviceSensors> cardsIn(Path folder) {
        // Connectors are there too, with names such as card0-DP-1.
        return Sysfs.numbered(folder, "card").stream()
                .map(card -> card.resolve("device"))
                .filter(device ->
                        Sysfs.text(device.resolve("vendor")).orElse(AMD_VENDOR).equals(AMD_VENDOR))
                .filter(device -> Files.exists(device.resolve("gpu_busy_percent"))
                        || Files.exists(device.resolve("mem_info_vram_total")))
                .<DeviceSensors>map(AmdSensors::new)
                .toList();
    }
}
