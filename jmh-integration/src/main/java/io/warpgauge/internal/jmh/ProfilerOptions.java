package io.warpgauge.internal.jmh;

import io.warpgauge.CounterRequest;
import io.warpgauge.internal.Access;
import io.warpgauge.internal.session.Setting;
import io.warpgauge.internal.session.Settings;
import io.warpgauge.internal.spi.CounterPlan;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.profile.ProfilerException;

/**
 * What follows {@code -prof gpu:}. Settings travel here because {@code @Fork(jvmArgs)} drops the host's properties.
 *
 * @param topKernels how many kernels get a result of their own
 * @param counters the hardware counters to collect in place of times, if any
 * @param range the one range whose work counts, or empty
 * @param saveDir where profiles are saved, if they are
 */
record ProfilerOptions(
        Settings settings,
        int topKernels,
        @Nullable CounterPlan counters,
        String range,
        @Nullable Path saveDir) {
    private static final String TOP = "top";
    private static final int DEFAULT_TOP = 5;
    private static final Map<String, String> HELP = help();

    private static Map<String, String> help() {
        Map<String, String> help = new LinkedHashMap<>();
        help.put("required=<bool>", "Exit with an error if GPU work can't be recorded, or none is. (default: false)");
        help.put("top=<int>", "How many of the longest kernels get a result of their own. (default: 5)");
        help.put(
                "range=<name>", "Count only the work launched in this GpuRange or NVTX range. It implies detail=full.");
        help.put("save=<bool|path>", "Save a profile of each benchmark, in target/warpgauge/profiles or this folder.");
        help.put("counters=<bool>", "Collect hardware counters in place of times. (default: false)");
        help.put("metrics=<name,...>", "Further metrics to count, by NVIDIA's names. It implies counters=true.");
        help.put("onlyMetrics=<name,...>", "The same, without the default five.");
        help.put("detail=<lean|full>", "Full also traces API calls, which slows each launch. (default: lean)");
        help.put("sampleMillis=<int>", "Time between sensor readings, or 0 for none. (default: 100)");
        help.put("bufferMegabytes=<int>", "Cap on records waiting to be decoded. (default: 256)");
        help.put("syncTimeoutSeconds=<int>", "Longest wait for the GPU after an iteration. (default: 120)");
        help.put("lockTimeoutSeconds=<int>", "Longest wait for another JVM's turn on the GPU. (default: 1800)");
        help.put("lockDir=<path>", "Folder of the GPU's lock files. (default: /tmp)");
        help.put("cupti=<path>", "libcupti, or its folder. (default: searched for)");
        help.put("cudart=<path>", "libcudart, or its folder. (default: searched for)");
        help.put("enabled=<bool>", "False loads nothing. (default: true)");
        help.put("help", "Print this.");
        return help;
    }

    static ProfilerOptions parse(String line) throws ProfilerException {
        // No result uses pauses, and listening for them slows virtual threads.
        Map<String, String> overrides = new HashMap<>(Map.of(Setting.JVM_PAUSES.key(), "false"));
        Map<String, String> own = new HashMap<>();
        int top = DEFAULT_TOP;
        for (String option : line.split(";", -1)) {
            String[] parts = option.strip().split("=", 2);
            if (parts[0].equals("help")) {
                throw new ProfilerException(usage());
            }
            if (option.isBlank()) {
                continue;
            }
            if (parts.length < 2 || HELP.keySet().stream().noneMatch(known -> known.startsWith(parts[0] + "="))) {
                throw new ProfilerException("Unknown option \"" + option + "\" for -prof gpu.\n" + usage());
            }
            if (List.of("counters", "metrics", "onlyMetrics", "range", "save").contains(parts[0])) {
                own.put(parts[0], parts[1].strip());
            } else if (!parts[0].equals(TOP)) {
                overrides.put(Setting.PREFIX + parts[0], parts[1]);
            } else if (parts[1].matches("\\d{1,4}")) {
                top = Integer.parseInt(parts[1]);
            } else {
                throw new ProfilerException(
                        "The option top must be a whole number from 0 to 9999, but is \"" + parts[1] + "\"");
            }
        }
        try {
            CounterPlan counters = counters(own);
            String range = range(own, overrides);
            Settings settings = Settings.load(overrides);
            Path saveDir = saveDir(own.getOrDefault("save", "false"), settings);
            if (counters != null && (saveDir != null || !range.isEmpty())) {
                throw new IllegalArgumentException(
                        "Hardware counters cover a whole iteration and erase its times, so they can't go with range or save");
            }
            return new ProfilerOptions(settings, top, counters, range, saveDir);
        } catch (IllegalArgumentException e) {
            throw new ProfilerException(e.getMessage());
        }
    }

    private static @Nullable CounterPlan counters(Map<String, String> options) {
        String more = options.get("metrics");
        String only = options.get("onlyMetrics");
        String on = options.getOrDefault("counters", Boolean.toString(more != null || only != null));
        if (!on.matches("(?i)true|false")) {
            throw new IllegalArgumentException("The option counters must be true or false, but is \"" + on + "\"");
        }
        CounterRequest request =
                only == null ? CounterRequest.region() : CounterRequest.region().only(only.split(",", -1));
        return Boolean.parseBoolean(on)
                ? Access.get().plan(more == null ? request : request.with(more.split(",", -1)))
                : null;
    }

    private static String range(Map<String, String> options, Map<String, String> overrides) {
        String range = options.get("range");
        if (range == null) {
            return "";
        }
        if (range.isEmpty()
                || !overrides
                        .computeIfAbsent(Setting.DETAIL.key(), key -> "full")
                        .strip()
                        .equalsIgnoreCase("full")) {
            throw new IllegalArgumentException("The option range needs a name, and detail=full");
        }
        return range;
    }

    private static @Nullable Path saveDir(String value, Settings settings) {
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "" -> throw new IllegalArgumentException("The option save must be true, false or a folder");
            case "false" -> null;
            case "true" -> settings.outputDir().resolve("profiles");
            default -> Path.of(value);
        };
    }

    private static String usage() {
        return "Usage: -prof gpu:option=value;option=value\n\n"
                + HELP.entrySet().stream()
                        .map(option -> String.format(Locale.ROOT, "  %-26s%s\n", option.getKey(), option.getValue()))
                        .collect(Collectors.joining());
    }
}
