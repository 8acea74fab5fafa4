package io.warpgauge.internal.cuda.locate;

import io.warpgauge.internal.text.Warnings;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.Optional;
import org.bytedeco.javacpp.Loader;

/** NVIDIA's libraries as {@code org.bytedeco:cuda-redist} packs them. */
final class RedistJar {
    private RedistJar() {}

    /** Unpacks a library into JavaCPP's cache, where the presets would put it too. */
    static Optional<Path> extract(String fileName) {
        String platform = System.getProperty("os.arch", "").equals("aarch64") ? "linux-arm64" : "linux-x86_64";
        URL packed = RedistJar.class.getResource("/org/bytedeco/cuda/" + platform + "/" + fileName);
        if (packed == null) {
            return Optional.empty();
        }
        try {
            return Optional.ofNullable(Loader.cacheResource(packed)).map(File::toPath);
        } catch (IOException | LinkageError e) {
            Warnings.once(fileName + " is on the class path but can't be unpacked: " + e);
            return Optional.empty();
        }
    }
}
