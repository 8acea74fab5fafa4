package io.warpgauge.internal.cuda.compiled;

import io.warpgauge.internal.cuda.locate.Locator;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Backend;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.ProfileData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Has {@code ncu} print a report's raw page. The report's own format is NVIDIA's to change. */
public final class NsightReport {
    private static final String LINK = "input.ncu-rep";

    private NsightReport() {}

    public static ProfileData read(Path report, Settings settings, Backend.PageReader reader)
            throws IOException, UnavailableException {
        Path ncu = Locator.onThisMachine(settings).program("ncu", "nsight-compute");
        Path folder = Files.createTempDirectory("warpgauge-ncu");
        try {
            Files.createSymbolicLink(folder.resolve(LINK), report.toAbsolutePath());
            try (Tool tool = new Tool(
                    ncu,
                    List.of(
                            "--import",
                            LINK,
                            "--csv",
                            "--page",
                            "raw",
                            "--print-units",
                            "base",
                            "--rename-kernels",
                            "off"),
                    folder,
                    settings.get(Setting.TOOL_TIMEOUT_SECONDS))) {
                ProfileData data = reader.read(tool.output());
                tool.finish();
                return data;
            }
        } finally {
            Tool.deleteFolder(folder);
        }
    }
}
