package io.warpgauge.internal.session;

import io.warpgauge.internal.spi.Detail;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The settings in force. A framework's own come first, then system properties, then the environment. */
public final class Settings {
    private final Map<Setting, String> values = new EnumMap<>(Setting.class);

    private Settings() {}

    /**
     * Reads the settings.
     *
     * @throws IllegalArgumentException naming one that is unknown or malformed
     */
    public static Settings load(Map<String, String> overrides) {
        return of(System.getenv(), systemProperties(), overrides);
    }

    /** Returns the {@code warpgauge.*} system properties. */
    public static Map<String, String> systemProperties() {
        Map<String, String> properties = new TreeMap<>();
        for (String name : System.getProperties().stringPropertyNames()) {
            String value = name.startsWith(Setting.PREFIX) ? System.getProperty(name) : null;
            if (value != null) {
                properties.put(name, value);
            }
        }
        return properties;
    }

    public static Settings of(
            Map<String, String> environment, Map<String, String> properties, Map<String, String> overrides) {
        Settings settings = new Settings();
        settings.read(environment, Setting.ENVIRONMENT_PREFIX, Setting::environmentVariable);
        settings.read(properties, Setting.PREFIX, Setting::key);
        settings.read(overrides, Setting.PREFIX, Setting::key);
        if (settings.is(Setting.REQUIRED) && !settings.is(Setting.ENABLED)) {
            throw new IllegalArgumentException(
                    "The settings warpgauge.required=true and warpgauge.enabled=false contradict each other");
        }
        return settings;
    }

    private void read(Map<String, String> source, String prefix, Function<Setting, String> naming) {
        source.forEach((name, value) -> {
            if (name.startsWith(prefix)) {
                Setting setting = Arrays.stream(Setting.values())
                        .filter(known -> naming.apply(known).equals(name))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException("Unknown setting " + name
                                + ". The settings are "
                                + Arrays.stream(Setting.values()).map(naming).collect(Collectors.joining(", "))));
                values.put(setting, setting.validate(name, value));
            }
        });
    }

    public String text(Setting setting) {
        return values.getOrDefault(setting, setting.fallback());
    }

    public boolean is(Setting setting) {
        return Boolean.parseBoolean(text(setting));
    }

    public int number(Setting setting) {
        return Integer.parseInt(text(setting));
    }

    public Duration seconds(Setting setting) {
        return Duration.ofSeconds(number(setting));
    }

    public Optional<Path> path(Setting setting) {
        return Optional.ofNullable(values.get(setting)).map(Path::of);
    }

    public Detail detail(Detail otherwise) {
        return values.containsKey(Setting.DETAIL)
                ? Detail.valueOf(text(Setting.DETAIL).toUpperCase(Locale.ROOT))
                : otherwise;
    }

    public Path baselineDir() {
        return path(Setting.BASELINE_DIR).orElse(Path.of("src", "test", "gpu-baselines"));
    }

    public Path outputDir() {
        boolean gradle = System.getProperty("org.gradle.test.worker") != null;
        return path(Setting.OUTPUT_DIR).orElseGet(() -> Path.of(gradle ? "build" : "target", "warpgauge"));
    }
}
