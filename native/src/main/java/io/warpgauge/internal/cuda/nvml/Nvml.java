package io.warpgauge.internal.cuda.nvml;

import io.warpgauge.internal.cuda.Bridge;
import io.warpgauge.internal.cuda.locate.Locator;
import io.warpgauge.internal.cuda.locate.NvidiaLibrary;
import io.warpgauge.internal.session.Settings;
import io.warpgauge.internal.spi.Sampler;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.DeviceFacts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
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
    private static final String OR_SWITCH_OFF = " To do without sensors, set warpgauge.sampleMillis=0.";

    private Nvml() {}

    public static Sampler open(Settings settings, List<DeviceFacts> devices) throws UnavailableException {
        Optional<String> error = Bridge.load(LIBRARY);
        if (error.isPresent()) {
            throw new UnavailableException(
                    "NVML can't be loaded (" + error.get() + ")",
                    "It comes with the driver; a container needs NVIDIA_DRIVER_CAPABILITIES=compute,utility."
                            + OR_SWITCH_OFF);
        }
        loadCudart(settings);
        try {
            return NvmlSampler.open(devices);
        } catch (LinkageError e) {
            throw new UnavailableException(
                    "the JavaCPP presets for NVML can't be loaded (" + e + ")",
                    "They need glibc 2.34, and org.bytedeco:cuda with this platform's classifier." + OR_SWITCH_OFF);
        }
    }

    /** Loads the cudart that the presets link to. Loaded first, it wins over any that JavaCPP would pick. */
    public static Path loadCudart(Settings settings) throws UnavailableException {
        int major = presetsMajor();
        try {
            return Locator.onThisMachine(settings).load(NvidiaLibrary.CUDART, List.of(major), Bridge::load);
        } catch (UnavailableException e) {
            String otherPresets = major == 12
                    ? "On CUDA 13, use org.bytedeco:cuda:13.3-9.25-1.5.14."
                    : "On CUDA 12, use org.bytedeco:cuda:12.9-9.10-1.5.12.";
            throw new UnavailableException(
                    "the JavaCPP presets need cudart, and " + e.getMessage().replaceFirst("\\.$", ""),
                    otherPresets + OR_SWITCH_OFF);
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
