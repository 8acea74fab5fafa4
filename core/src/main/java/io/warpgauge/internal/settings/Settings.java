package io.warpgauge.internal.settings;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The settings in force. A framework's own come first, then system properties, then the environment. */
public final class Settings {
    private final Map<Setting<?>, Object> values = new HashMap<>();

    private final boolean inCi;

    private Settings(boolean inCi) {
        this.inCi = inCi;
    }

    /**
     * Returns the settings of the test on this thread, or else of the run that is going on, or else of the process.
     *
     * @throws IllegalArgumentException naming one that is unknown or malformed
     */
    public static Settings current() {
        TestScope test = TestScope.onThisThread();
        Settings scoped = test == null ? RunScope.settings() : test.settings();
        return scoped == null ? load(Map.of()) : scoped;
    }

    /**
     * Reads the settings afresh, under a framework's own. It is for whatever opens a scope; all else asks for {@link #current}.
     *
     * @throws IllegalArgumentException naming one that is unknown or malformed
     */
    public static Settings load(Map<String, String> overrides) {
        return of(System.getenv(), systemProperties(), overrides);
    }

    /** Reads the settings afresh, under those of a framework that can be asked only for one key at a time. */
    public static Settings lookUp(Function<String, Optional<String>> framework) {
        Map<String, String> overrides = new HashMap<>();
        for (Setting<?> setting : Setting.all()) {
            framework.apply(setting.key()).ifPresent(value -> overrides.put(setting.key(), value));
        }
        return load(overrides);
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
        Settings settings = new Settings(!environment.getOrDefault("CI", "").matches("(?i)|0|false"));
        settings.read(environment, Setting.ENVIRONMENT_PREFIX, Setting::environmentVariable);
        settings.read(properties, Setting.PREFIX, Setting::key);
        settings.read(overrides, Setting.PREFIX, Setting::key);
        if (settings.is(Setting.REQUIRED) && !settings.is(Setting.ENABLED)) {
            throw new IllegalArgumentException(
                    "The settings warpgauge.required=true and warpgauge.enabled=false contradict each other");
        }
        return settings;
    }

    private void read(Map<String, String> source, String prefix, Function<Setting<?>, String> naming) {
        source.forEach((name, text) -> {
            if (name.startsWith(prefix)) {
                Setting<?> setting = Setting.all().stream()
                        .filter(known -> naming.apply(known).equals(name))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException("Unknown setting " + name
                                + ". The settings are "
                                + Setting.all().stream().map(naming).collect(Collectors.joining(", "))));
                values.put(setting, setting.type().parse("The setting " + name, text));
            }
        });
    }

    public <T> T get(Setting<T> setting) {
        return given(setting).orElse(setting.fallback());
    }

    public boolean is(Setting<Boolean> setting) {
        return get(setting);
    }

    /** Returns whether the variable that build servers set is there. */
    boolean isInCi() {
        return inCi;
    }

    /** Returns the value if the user gave one, and never the default. */
    @SuppressWarnings("unchecked") // each value came from its own setting's type
    public <T> Optional<T> given(Setting<T> setting) {
        return Optional.ofNullable((T) values.get(setting));
    }
}
