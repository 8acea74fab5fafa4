package io.warpgauge.internal.settings;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * One setting: its name, type, default and meaning. Parsing, {@code -prof gpu:help} and the test of docs/reference.md all
 * read this list, so a new setting needs only a constant here and a row there. The names are released.
 *
 * @param <T> the type of its value
 */
public final class Setting<T> {
    public static final String PREFIX = "warpgauge.";
    static final String ENVIRONMENT_PREFIX = "WARPGAUGE_";

    private static final List<Setting<?>> ALL = new ArrayList<>();

    public static final Setting<Boolean> REQUIRED =
            of("required", ValueType.FLAG, "false", "A check that can't be made fails.");
    public static final Setting<Unchecked> UNCHECKED = of(
            "unchecked",
            ValueType.oneOf(List.of(Unchecked.values())),
            "skip",
            "How a test with a check that can't be made is reported otherwise.");
    public static final Setting<Boolean> ENABLED =
            of("enabled", ValueType.FLAG, "true", "If false, nothing is loaded or written.");
    public static final Setting<Api> API = new Setting<>(
            "api",
            ValueType.oneOf(List.of(Api.values())),
            Api.CUDA,
            "cuda; beside warpgauge-opencl, opencl",
            "The API whose work is recorded.");
    public static final Setting<Boolean> ALLOW_CPU =
            of("allowCpu", ValueType.FLAG, "false", "Records and checks OpenCL work on a CPU too.");
    public static final Setting<Boolean> PROFILE_ALL =
            of("profileAll", ValueType.FLAG, "false", "Profiles unannotated tests too.");
    public static final Setting<Boolean> LEAK_CHECK =
            of("leakCheck", ValueType.FLAG, "false", "Checks every test for leaked GPU memory.");
    public static final Setting<Print> PRINT =
            of("print", ValueType.oneOf(List.of(Print.values())), "table", "How much is printed for each test.");
    public static final Setting<Detail> DETAIL = new Setting<>(
            "detail",
            ValueType.oneOf(List.of(Detail.FULL, Detail.LEAN)),
            Detail.FULL,
            "full; under JMH lean",
            "How much is recorded. Full detail slows each launch more.");
    public static final Setting<Boolean> JVM_PAUSES = new Setting<>(
            "jvmPauses", ValueType.FLAG, true, "true; under JMH false", "Records GC pauses and other safepoints.");
    public static final Setting<Boolean> CALL_SITES =
            of("callSites", ValueType.FLAG, "false", "Records the Java stack behind each call.");
    public static final Setting<List<String>> CALL_SITES_SKIP = new Setting<>(
            "callSitesSkip",
            ValueType.JAVA_NAMES,
            List.of(),
            "none",
            "Further packages or classes that are never a call site.");
    public static final Setting<Path> OUTPUT_DIR = new Setting<>(
            "outputDir",
            ValueType.PATH,
            Path.of(System.getProperty("org.gradle.test.worker") == null ? "target" : "build", "warpgauge"),
            "target/warpgauge; under Gradle build/warpgauge",
            "Where profiles and the report go.");
    public static final Setting<Boolean> REPORT = new Setting<>(
            "report",
            ValueType.FLAG,
            true,
            "true; without a GPU false",
            "If false, tests write no results and no page.");
    public static final Setting<String> COMMIT = new Setting<>(
            "commit", ValueType.TEXT, "", "from Git or the pipeline", "The commit that results are marked with.");
    public static final Setting<String> BRANCH = new Setting<>(
            "branch", ValueType.TEXT, "", "from Git or the pipeline", "The branch that results are marked with.");
    public static final Setting<Path> BASELINE_DIR =
            of("baselineDir", ValueType.PATH, "src/test/gpu-baselines", "The folder of the baselines.");
    public static final Setting<Boolean> ACCEPT = of(
            "accept",
            ValueType.FLAG,
            "false",
            "Makes this run the baseline of each test that checks one, unless it fails for another reason.");
    public static final Setting<Boolean> ADD_RUN = of(
            "addRun", ValueType.FLAG, "false", "Adds this run to each such baseline, and keeps the runs that it has.");
    public static final Setting<Boolean> FAIL_ON_INCONCLUSIVE = of(
            "failOnInconclusive",
            ValueType.FLAG,
            "false",
            "Fails a comparison that can't tell whether the work is slower.");
    public static final Setting<Optional<Path>> CUPTI =
            pathIfGiven("cupti", "searched for", "libcupti, its folder, or the toolkit or environment that holds it.");
    public static final Setting<Optional<Path>> CUDART = pathIfGiven(
            "cudart", "searched for", "libcudart, its folder, or the toolkit or environment that holds it.");
    public static final Setting<Optional<Path>> CUDA_TOOLS = pathIfGiven(
            "cudaTools",
            "searched for",
            "The folder of cuobjdump and ptxas, or the toolkit or environment that holds them.");
    public static final Setting<Duration> TOOL_TIMEOUT_SECONDS =
            of("toolTimeoutSeconds", ValueType.SECONDS, "600", "Longest wait for one run of any of those tools.");
    public static final Setting<Optional<Path>> SYSFS =
            pathIfGiven("sysfs", "/sys/class/drm", "The folder that holds card0, for AMD's sensors.");
    public static final Setting<Integer> SAMPLE_MILLIS =
            of("sampleMillis", ValueType.number(0), "100", "Time between sensor readings, or 0 for none.");
    public static final Setting<Integer> BUFFER_MEGABYTES =
            of("bufferMegabytes", ValueType.number(2), "256", "Cap on records that wait to be decoded.");
    public static final Setting<Duration> SYNC_TIMEOUT_SECONDS =
            of("syncTimeoutSeconds", ValueType.SECONDS, "120", "Longest wait for the GPU to finish its work.");
    public static final Setting<Duration> LOCK_TIMEOUT_SECONDS = of(
            "lockTimeoutSeconds",
            ValueType.SECONDS,
            "1800",
            "Longest wait for another session or JVM to leave the GPU.");
    public static final Setting<Path> LOCK_DIR =
            of("lockDir", ValueType.PATH, "/tmp", "Folder of the lock files, one for each GPU.");

    private final String name;
    private final ValueType<T> type;
    private final T fallback;
    private final String shownDefault;
    private final String meaning;

    private Setting(String name, ValueType<T> type, T fallback, String shownDefault, String meaning) {
        this.name = name;
        this.type = type;
        this.fallback = fallback;
        this.shownDefault = shownDefault;
        this.meaning = meaning;
        ALL.add(this);
    }

    private static <T> Setting<T> of(String name, ValueType<T> type, String fallback, String meaning) {
        return new Setting<>(name, type, type.parse(name, fallback), fallback, meaning);
    }

    private static Setting<Optional<Path>> pathIfGiven(String name, String otherwise, String meaning) {
        return new Setting<>(name, ValueType.PATH.map(Optional::of), Optional.empty(), otherwise, meaning);
    }

    public static List<Setting<?>> all() {
        return List.copyOf(ALL);
    }

    /** Returns the name without the prefix, as {@code -prof gpu} takes it. */
    public String name() {
        return name;
    }

    public String key() {
        return PREFIX + name;
    }

    public String environmentVariable() {
        return ENVIRONMENT_PREFIX + name.replaceAll("[A-Z]", "_$0").toUpperCase(Locale.ROOT);
    }

    public ValueType<T> type() {
        return type;
    }

    T fallback() {
        return fallback;
    }

    /** Returns the default as help and the docs give it. */
    public String shownDefault() {
        return shownDefault;
    }

    public String meaning() {
        return meaning;
    }
}
