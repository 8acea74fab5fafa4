package io.warpgauge.internal.hardware;

import io.warpgauge.Measured;
import io.warpgauge.internal.cuda.Driver;
import io.warpgauge.internal.cuda.locate.Locator;
import io.warpgauge.internal.cuda.locate.NvidiaLibrary;
import io.warpgauge.internal.cuda.locate.SharedLibraries;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.UnavailableException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Describes the host into the file that its argument names. It has its own JVM, in case the driver crashes it. */
public final class HostProbe {
    private HostProbe() {}

    public static void main(String[] arguments) throws IOException, UnavailableException {
        Json.write(Path.of(arguments[0]), describe());
    }

    private static Host describe() throws UnavailableException {
        Settings settings = Settings.load(Map.of(Setting.SAMPLE_MILLIS.key(), "0"));
        Measured<Collector> collector = Gpu.attachQuietly(settings, Detail.LEAN).collector();
        if (!collector.isPresent()) {
            return Host.unusable(collector.reason());
        }
        Map<Integer, String> cudarts = new TreeMap<>();
        String problem = "";
        for (int major = 12; major <= Math.min(13, Driver.open().cudaMajor()); major++) {
            String name = "libcudart.so." + major;
            try {
                // A setting that names one file would otherwise serve as both versions.
                cudarts.put(
                        major,
                        Locator.onThisMachine(settings)
                                .load(
                                        NvidiaLibrary.CUDART,
                                        List.of(major),
                                        path -> path.toString().contains(name)
                                                ? SharedLibraries.load(path)
                                                : Optional.of(path + " is not " + name))
                                .toString());
            } catch (UnavailableException e) {
                problem = "the samples need cudart, and " + e.getMessage();
            }
        }
        Map<String, String> environment = new TreeMap<>(collector.get().about().environment());
        environment.remove("detail");
        environment.put("java", System.getProperty("java.version"));
        environment.put("linux", System.getProperty("os.version"));

        return cudarts.isEmpty()
                ? Host.unusable(problem)
                : new Host("", collector.get().about().devices(), environment, cudarts);
    }
}
