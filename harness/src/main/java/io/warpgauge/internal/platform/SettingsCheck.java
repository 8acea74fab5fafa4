package io.warpgauge.internal.platform;

import io.warpgauge.internal.harness.Stated;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.SelectorResolutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.launcher.LauncherDiscoveryListener;
import org.junit.platform.launcher.LauncherDiscoveryRequest;

/** Rejects a misspelt JUnit configuration parameter. An extension can ask for one by name, but can't list them. */
public final class SettingsCheck implements LauncherDiscoveryListener {
    @Override
    public void launcherDiscoveryStarted(LauncherDiscoveryRequest request) {
        if (!Requirements.platformWillDo()) {
            return;
        }
        Set<String> keys;
        try {
            keys = request.getConfigurationParameters().keySet();
        } catch (NoSuchMethodError beforeJunit59) {
            return;
        }
        Map<String, String> parameters = new HashMap<>();
        keys.stream()
                .filter(key -> key.startsWith(Setting.PREFIX))
                .forEach(key -> parameters.put(
                        key, request.getConfigurationParameters().get(key).orElse("")));
        Settings settings = Settings.load(parameters);
        String autoDetection = "junit.jupiter.extensions.autodetection.enabled";
        if (Stated.recordsEveryTest(settings)
                && Requirements.hasJupiterAdapter()
                && !request.getConfigurationParameters()
                        .getBoolean(autoDetection)
                        .orElse(false)) {
            throw new IllegalArgumentException(
                    "The setting " + (settings.is(Setting.PROFILE_ALL) ? Setting.PROFILE_ALL : Setting.LEAK_CHECK).key()
                            + " needs " + autoDetection + "=true");
        }
    }

    /** On an older JDK, JUnit can't list the methods of a class that names a {@code GpuSession}, and gives up. */
    @Override
    public void selectorProcessed(UniqueId engine, DiscoverySelector selector, SelectorResolutionResult result) {
        Requirements.behind(result.getThrowable()).ifPresent(System.err::println);
    }
}
