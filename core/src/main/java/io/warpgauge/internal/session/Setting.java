package io.warpgauge.internal.session;

import java.util.Locale;

/** Every setting, with its default. The keys are released names. */
public enum Setting {
    ENABLED("enabled", "true", "true|false"),
    REQUIRED("required", "false", "true|false"),
    PROFILE_ALL("profileAll", "false", "true|false"),
    UNCHECKED("unchecked", "skip", "skip|pass"),
    DETAIL("detail", "", "full|lean"),
    JVM_PAUSES("jvmPauses", "true", "true|false"),
    CALL_SITES("callSites", "false", "true|false"),
    /** The one setting that is neither a choice, a number nor a path. */
    CALL_SITES_SKIP("callSitesSkip"),
    ACCEPT("accept", "false", "true|false"),
    REPORT("report", "true", "true|false"),
    BASELINE_DIR("baselineDir"),
    OUTPUT_DIR("outputDir"),
    CUPTI("cupti"),
    CUDART("cudart"),
    LOCK_DIR("lockDir"),
    SYSFS("sysfs"),
    BUFFER_MEGABYTES("bufferMegabytes", 256, 2),
    SAMPLE_MILLIS("sampleMillis", 100, 0),
    SYNC_TIMEOUT_SECONDS("syncTimeoutSeconds", 120, 1),
    LOCK_TIMEOUT_SECONDS("lockTimeoutSeconds", 1800, 1);

    public static final String PREFIX = "warpgauge.";
    static final String ENVIRONMENT_PREFIX = "WARPGAUGE_";

    private static final int NOT_A_NUMBER = -1;
    private static final int LARGEST = 1_000_000;

    private final String key;
    private final String fallback;
    private final String choices;
    private final int smallest;

    /** A path. */
    Setting(String name) {
        this(name, "", "", NOT_A_NUMBER);
    }

    Setting(String name, String fallback, String choices) {
        this(name, fallback, choices, NOT_A_NUMBER);
    }

    Setting(String name, int fallback, int smallest) {
        this(name, Integer.toString(fallback), "", smallest);
    }

    Setting(String name, String fallback, String choices, int smallest) {
        this.key = PREFIX + name;
        this.fallback = fallback;
        this.choices = choices;
        this.smallest = smallest;
    }

    public String key() {
        return key;
    }

    String environmentVariable() {
        return ENVIRONMENT_PREFIX + name();
    }

    String fallback() {
        return fallback;
    }

    /** Returns the value in its normal form. The name is the one that the user wrote. */
    String validate(String name, String given) {
        String value = given.strip();
        if (!choices.isEmpty()) {
            value = value.toLowerCase(Locale.ROOT);
            if (!value.matches(choices)) {
                throw malformed(name, given, choices.replace("|", " or "));
            }
        } else if (smallest != NOT_A_NUMBER) {
            if (!value.matches("\\d{1,7}") || Integer.parseInt(value) < smallest || Integer.parseInt(value) > LARGEST) {
                throw malformed(name, given, "a whole number from " + smallest + " to " + LARGEST);
            }
        } else if (this == CALL_SITES_SKIP) {
            if (!value.matches("[\\w.$, ]+")) {
                throw malformed(name, given, "names of packages or classes, with commas between");
            }
        } else if (value.isEmpty() || value.indexOf('\0') >= 0) {
            throw malformed(name, given, "a path");
        }
        return value;
    }

    private static IllegalArgumentException malformed(String name, String given, String expected) {
        return new IllegalArgumentException(
                "The setting " + name + " must be " + expected + ", but is \"" + given + "\"");
    }
}
