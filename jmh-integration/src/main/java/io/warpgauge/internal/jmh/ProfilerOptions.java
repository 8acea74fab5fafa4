package io.warpgauge.internal.jmh;

import io.warpgauge.CounterRequest;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.internal.baseline.BaselineOption;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.settings.ValueType;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.text.Units;
import java.nio.file.Path;
import java.util.Arrays;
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
    private static final Option<Boolean> COUNTERS = new Option<>(
            "counters",
            ValueType.FLAG,
            "Collect hardware counters in place of times. With baseline, hold each kernel to its counts as well as its times. (default: false)");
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
    private static final List<Option<?>> OWN = Stream.<Option<?>>concat(
                    Stream.of(TOP, RANGE, SAVE, COUNTERS, METRICS, ONLY_METRICS, BASELINE),
                    Arrays.stream(BaselineOption.values())
                            .filter(option -> option != BaselineOption.COUNTERS)
                            .map(option -> new Option<>(
                                    option.key(),
                                    text(
                                            option.unit() == BaselineOption.Unit.FLAG
                                                    ? "true|false"
                                                    : Units.words(option.unit()),
                                            "given"),
                                    "For baseline. " + option.help())))
            .toList();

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
                own.merge(
                        parts[0],
                        parts[1],
                        (one, other) -> parts[0].equals(BaselineOption.IGNORE.key()) ? one + "|" + other : other);
            } else if (parts.length == 2
                    && Setting.all().stream().anyMatch(known -> known.name().equals(parts[0]))) {
                overrides.put(Setting.PREFIX + parts[0], parts[1]);
            } else if (!option.isBlank()) {
                throw new ProfilerException("Unknown option \"" + option + "\" for -prof gpu.\n" + usage());
            }
        }
        try {
            ComparisonOptions baseline = baseline(own);
            if (baseline != null && (own.containsKey(METRICS.name) || own.containsKey(ONLY_METRICS.name))) {
                throw new IllegalArgumentException("Further metrics erase times, so they can't go with baseline");
            }
            CounterPlan counters = baseline == null ? counters(own) : null;
            String range = RANGE.in(own).orElse("");
            if (!range.isEmpty()) {
                overrides.putIfAbsent(Setting.DETAIL.key(), "full");
            }
            Settings settings = Settings.load(overrides);
            if (!range.isEmpty() && settings.get(Setting.DETAIL) != Detail.FULL) {
                throw new IllegalArgumentException("The option range needs a name, and detail=full");
            }
            Path saveDir = saveDir(SAVE.in(own).orElse("false"), settings);
            if (baseline != null && baseline.wantsCounts() && !range.isEmpty()) {
                throw new IllegalArgumentException(
                        "Hardware counts cover a whole iteration, so they can't go with range");
            }
            if (counters != null && (saveDir != null || !range.isEmpty())) {
                throw new IllegalArgumentException(
                        "Hardware counters cover a whole iteration and erase its times, so they can't go with range or save");
            }
            return new ProfilerOptions(settings, TOP.in(own).orElse(DEFAULT_TOP), counters, range, saveDir, baseline);
        } catch (IllegalArgumentException e) {
            throw new ProfilerException(e.getMessage());
        }
    }

    /** An option that is only for baselines implies them, so that it can't be given in vain. */
    private static @Nullable ComparisonOptions baseline(Map<String, String> given) {
        boolean implied = Arrays.stream(BaselineOption.values())
                .anyMatch(option -> option != BaselineOption.COUNTERS && given.containsKey(option.key()));
        return BASELINE.in(given).orElse(implied)
                ? ComparisonOptions.stated(
                        option -> Stream.ofNullable(given.get(option.key())).toList())
                : null;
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
