package io.warpgauge.internal.cuda.nvml;

import io.warpgauge.internal.cuda.Bridge;
import io.warpgauge.internal.cuda.locate.Locator;
import io.warpgauge.internal.cuda.locate.NvidiaLibrary;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.DeviceFacts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes sure that the presets can load before any of their classes is touched. A failed load would leave them broken
 * for the user's own code too.
 */
public final class Nvml {
    static final String LIBRARY = "libnvidia-ml.so.1";

    private static final String VERSION_FILE = "/META-INF/maven/org.bytedeco/cuda/pom.properties";
    private static final int DEFAULT_PRESETS_MAJOR = 13;

    private Nvml() {}

    /** Returns each device's sensors by its ordinal. The last argument is added to each cure. */
    public static Map<Integer, NvmlSensors> open(Settings settings, List<DeviceFacts> devices, String otherCure)
            throws UnavailableException {
        Optional<String> error = Bridge.load(LIBRARY);
        if (error.isPresent()) {
            throw new UnavailableException(
                    "NVML can't be loaded (" + error.get() + ")",
                    "It comes with the driver; a container needs NVIDIA_DRIVER_CAPABILITIES=compute,utility."
                            + otherCure);
        }
        loadCudart(settings, otherCure);
        try {
            return NvmlSensors.open(devices);
        } catch (LinkageError e) {
            throw new UnavailableException(
                    "the JavaCPP presets for NVML can't be loaded (" + e + ")",
                    "They need glibc 2.34, and org.bytedeco:cuda with this platform's classifier." + otherCure);
        }
    }

    /** Loads the cudart that the presets link to. Loaded first, it wins over any that JavaCPP would pick. */
    private static Path loadCudart(Settings settings, String otherCure) throws UnavailableException {
        int major = presetsMajor();
        try {
            return Locator.onThisMachine(settings).load(NvidiaLibrary.CUDART, List.of(major), Bridge::load);
        } catch (UnavailableException e) {
            String otherPresets = major == 12
                    ? "On CUDA 13, use org.bytedeco:cuda:13.3-9.25-1.5.14."
                    : "On CUDA 12, use org.bytedeco:cuda:12.9-9.10-1.5.12.";
            throw new UnavailableException(
                    "the JavaCPP presets need cudart, and " + e.getMessage().replaceFirst("\\.$", ""),
                    otherPresets + otherCure);
        }
    }

    private static int presetsMajor() {
        try (InputStream file = Nvml.class.getResourceAsStream(VERSION_FILE)) {
            Properties properties = new Properties();
            if (file != null) {
                properties.load(file);
            }
            Matcher major = Pattern.compile("\\d{2}").matcher(properties.getProperty("version", ""));
            return major.lookingAt() ? Integer.parseInt(major.group()) : DEFAULT_PRESETS_MAJOR;
        } catch (IOException unreadable) {
            return DEFAULT_PRESETS_MAJOR;
        }
    }
}
