package io.warpgauge.internal.cuda.nvml;

import io.warpgauge.internal.cuda.locate.Locator;
import io.warpgauge.internal.cuda.locate.NvidiaLibrary;
import io.warpgauge.internal.cuda.locate.SharedLibraries;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.DeviceFacts;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens NVML: through the JavaCPP presets where they load, and otherwise through Warpgauge's own library. */
public final class Nvml {
    static final String LIBRARY = "libnvidia-ml.so.1";

    private static final String VERSION_FILE = "META-INF/maven/org.bytedeco/cuda/pom.properties";

    /** The presets that have every function that is read. */
    private static final Pattern SUITABLE = Pattern.compile("(12(?=\\.9)|13)\\..*");

    private static volatile boolean avoidsPresets;

    private Nvml() {}

    public static void avoidPresets() {
        avoidsPresets = true;
    }

    /** Returns each device's sensors by its ordinal. The last argument is added to each cure. */
    public static Map<Integer, NvmlSensors> open(Settings settings, List<DeviceFacts> devices, String otherCure)
            throws UnavailableException {
        load(otherCure);
        Optional<Map<Integer, NvmlSensors>> sensors =
                avoidsPresets ? Optional.empty() : throughPresets(settings, devices);
        return sensors.isPresent() ? sensors.get() : throughOwnLibrary(devices);
    }

    public static Map<Integer, NvmlSensors> throughOwnLibrary(List<DeviceFacts> devices) throws UnavailableException {
        load("");
        return NvmlSensors.open(new OwnBinding(), devices);
    }

    /** Returns nothing where the presets are absent, are another version, or can't load. */
    public static Optional<Map<Integer, NvmlSensors>> throughPresets(Settings settings, List<DeviceFacts> devices)
            throws UnavailableException {
        load("");
        Matcher version = SUITABLE.matcher(presetsVersion());
        if (!version.matches() || !loadsCudart(settings, Integer.parseInt(version.group(1)))) {
            return Optional.empty();
        }
        try {
            return Optional.of(NvmlSensors.open(new PresetBinding(), devices));
        } catch (LinkageError | RuntimeException olderGlibcOrAnotherJavaCpp) {
            return Optional.empty();
        }
    }

    private static void load(String otherCure) throws UnavailableException {
        Optional<String> error = SharedLibraries.load(LIBRARY);
        if (error.isPresent()) {
            throw new UnavailableException(
                    "NVML can't be loaded (" + error.get() + ")",
                    "It comes with the driver; a container needs NVIDIA_DRIVER_CAPABILITIES=compute,utility."
                            + otherCure);
        }
    }

    /**
     * Loads the cudart that the presets link to, before any of their classes is touched: a failed load would leave them
     * broken for the user's own code too. Loaded first, it also wins over any that JavaCPP would pick.
     */
    private static boolean loadsCudart(Settings settings, int major) {
        try {
            Locator.onThisMachine(settings).load(NvidiaLibrary.CUDART, List.of(major), SharedLibraries::load);
            return true;
        } catch (UnavailableException noCudart) {
            return false;
        }
    }

    private static String presetsVersion() {
        try (InputStream file = Nvml.class.getClassLoader().getResourceAsStream(VERSION_FILE)) {
            Properties properties = new Properties();
            if (file != null) {
                properties.load(file);
            }
            return properties.getProperty("version", "");
        } catch (IOException unreadable) {
            return "";
        }
    }
}
