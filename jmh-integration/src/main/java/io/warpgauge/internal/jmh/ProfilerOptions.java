package io.warpgauge.internal.jmh;

import io.warpgauge.CounterRequest;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.internal.gate.StatedOptions;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.settings.ValueType;
import io.warpgauge.internal.spi.CounterPlan;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.profile.ProfilerException;

/**
 * What follows {@code -prof gpu:}. Settings travel here because {@code @Fork(jvmArgs)} drops the host's properties.
 *
 * @param topKernels how many kernels get a result of their own
 * @param counters the hardware counters to collect in place of times, if any
 * @param range the one range whose work counts, or empty
 * @param saveDir where profiles are saved, if they are
 * @param baseline how each benchmark is compared with its baseline, if it is
 */
record ProfilerOptions(
        Settings settings,
        int topKernels,
        @Nullable CounterPlan counters,
        String range,
        @Nullable Path saveDir,
        @Nullable ComparisonOptions baseline) {
    private static final Option<Integer> TOP = new Option<>(
            "top",
            ValueType.number(0, 9999),
            "How many of the longest kernels get a result of their own. (default: 5)");
    private static final Option<String> RANGE = new Option<>(
            "range",
            text("name", "a name"),
            "Count only the work launched in this GpuRange or NVTX range. It implies detail=full.");
    private static final Option<String> SAVE = new Option<>(
            "save",
            text("true|false|path", "true, false or a folder"),
            "Save a profile of each benchmark, in profiles under outputDir or in this folder.");
    private static final Option<Boolean> COUNTERS =
            new Option<>("counters", ValueType.FLAG, "Collect hardware counters in place of times. (default: false)");
    private static final Option<String> METRICS = new Option<>(
            "metrics",
            text("name,...", "names of metrics"),
            "Further metrics to count, by NVIDIA's names. It implies counters=true.");
    private static final Option<String> ONLY_METRICS =
            new Option<>("onlyMetrics", METRICS.type, "The same, without the default five.");
    private static final Option<Boolean> BASELINE = new Option<>(
            "baseline",
            ValueType.FLAG,
            "Hold each benchmark to its baseline, and exit with 1 on a regression. (default: false)");
    private static final ValueType<Double> PERCENT = new ValueType<>(
            "percent",
            "a number",
            text -> text.matches("\\d{1,9}(\\.\\d+)?") ? Optional.of(Double.valueOf(text)) : Optional.empty());
    private static final Option<Double> MIN_EFFECT = new Option<>(
            "minEffect", PERCENT, "For baseline: the least change in a GPU time that counts. (default: 5)");
    private static final Option<Double> DRIFT = new Option<>(
            "drift", PERCENT, "For baseline: how far times move between runs of the same code. (default: 2)");
    private static final Option<Double> TOLERANCE = new Option<>(
            "structureTolerance", PERCENT, "For baseline: how many more launches and bytes are allowed. (default: 0)");
    private static final Option<Double> ELAPSED = new Option<>(
            "elapsed", PERCENT, "For baseline: the least rise in the score's time that counts. (default: 25)");
    private static final Option<Boolean> IGNORE_ELAPSED =
            new Option<>("ignoreElapsed", ValueType.FLAG, "For baseline: only report the score. (default: false)");
    private static final Option<Boolean> AUTOTUNED =
            new Option<>("autotuned", ValueType.FLAG, "For baseline: let counts come and go. (default: false)");
    private static final List<Option<?>> OWN = List.of(
            TOP,
            RANGE,
            SAVE,
            COUNTERS,
            METRICS,
            ONLY_METRICS,
            BASELINE,
            MIN_EFFECT,
            DRIFT,
            TOLERANCE,
            ELAPSED,
            IGNORE_ELAPSED,
            AUTOTUNED);
    private static final int DEFAULT_TOP = 5;

    /** An option that only JMH has. Every setting is an option too. */
    private record Option<T>(String name, ValueType<T> type, String help) {
        Optional<T> in(Map<String, String> given) {
            return Optional.ofNullable(given.get(name)).map(text -> type.parse("The option " + name, text));
        }
    }

    private static ValueType<String> text(String hint, String expected) {
        return new ValueType<>(hint, expected, text -> text.isEmpty() ? Optional.empty() : Optional.of(text));
    }

    static ProfilerOptions parse(String line) throws ProfilerException {
        // No result uses pauses, and listening for them slows virtual threads.
        Map<String, String> overrides = new HashMap<>(Map.of(Setting.JVM_PAUSES.key(), "false"));
        Map<String, String> own = new HashMap<>();
        for (String option : line.split(";", -1)) {
            String[] parts = option.strip().split("=", 2);
            if (parts[0].equals("help")) {
                throw new ProfilerException(usage());
            } else if (parts.length == 2 && OWN.stream().anyMatch(known -> known.name.equals(parts[0]))) {
                own.put(parts[0], parts[1]);
            } else if (parts.length == 2
                    && Setting.all().stream().anyMatch(known -> known.name().equals(parts[0]))) {
                overrides.put(Setting.PREFIX + parts[0], parts[1]);
            } else if (!option.isBlank()) {
                throw new ProfilerException("Unknown option \"" + option + "\" for -prof gpu.\n" + usage());
            }
        }
        try {
            CounterPlan counters = counters(own);
            String range = RANGE.in(own).orElse("");
            if (!range.isEmpty()) {
                overrides.putIfAbsent(Setting.DETAIL.key(), "full");
            }
            Settings settings = Settings.load(overrides);
            if (!range.isEmpty() && settings.get(Setting.DETAIL) != Detail.FULL) {
                throw new IllegalArgumentException("The option range needs a name, and detail=full");
            }
            Path saveDir = saveDir(SAVE.in(own).orElse("false"), settings);
            if (counters != null && (saveDir != null || !range.isEmpty())) {
                throw new IllegalArgumentException(
                        "Hardware counters cover a whole iteration and erase its times, so they can't go with range or save");
            }
            ComparisonOptions baseline = baseline(own);
            if (counters != null && baseline != null) {
                throw new IllegalArgumentException("Hardware counters erase times, so they can't go with baseline");
            }
            return new ProfilerOptions(settings, TOP.in(own).orElse(DEFAULT_TOP), counters, range, saveDir, baseline);
        } catch (IllegalArgumentException e) {
            throw new ProfilerException(e.getMessage());
        }
    }

    /** An option that is only for baselines implies them, so that it can't be given in vain. */
    private static @Nullable ComparisonOptions baseline(Map<String, String> given) {
        boolean implied = Stream.of(MIN_EFFECT, DRIFT, TOLERANCE, ELAPSED, IGNORE_ELAPSED, AUTOTUNED)
                .anyMatch(option -> given.containsKey(option.name));
        return !BASELINE.in(given).orElse(implied)
                ? null
                : new StatedOptions(
                                MIN_EFFECT.in(given).orElse(null),
                                DRIFT.in(given).orElse(null),
                                TOLERANCE.in(given).orElse(null),
                                null,
                                ELAPSED.in(given).orElse(null),
                                null,
                                IGNORE_ELAPSED.in(given).orElse(false),
                                AUTOTUNED.in(given).orElse(false),
                                List.of())
                        .toOptions();
    }

    private static @Nullable CounterPlan counters(Map<String, String> given) {
        Optional<String> more = METRICS.in(given);
        Optional<String> only = ONLY_METRICS.in(given);
        CounterRequest request = only.map(names -> CounterRequest.region().only(names.split(",", -1)))
                .orElseGet(CounterRequest::region);
        return COUNTERS.in(given).orElse(more.isPresent() || only.isPresent())
                ? more.map(names -> request.with(names.split(",", -1)))
                        .orElse(request)
                        .plan()
                : null;
    }

    private static @Nullable Path saveDir(String value, Settings settings) {
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "false" -> null;
            case "true" -> settings.get(Setting.OUTPUT_DIR).resolve("profiles");
            default -> Path.of(value);
        };
    }

    private static String usage() {
        StringBuilder usage = new StringBuilder("Usage: -prof gpu:option=value;option=value\n\n");
        OWN.forEach(option -> usage.append(line(option.name, option.type, option.help)));
        usage.append("\nEvery warpgauge.* setting is an option too:\n\n");
        Setting.all()
                .forEach(setting -> usage.append(line(
                        setting.name(),
                        setting.type(),
                        setting.meaning() + " (default: " + setting.shownDefault() + ")")));
        return usage.toString();
    }

    private static String line(String name, ValueType<?> type, String help) {
        return String.format(Locale.ROOT, "  %-28s%s\n", name + "=<" + type.hint() + ">", help);
    }
}
