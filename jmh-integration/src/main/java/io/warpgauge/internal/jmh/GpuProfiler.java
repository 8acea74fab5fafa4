package io.warpgauge.internal.jmh;

import static java.util.Objects.requireNonNull;

import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.RunScope;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.settings.Shortfall;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.DeviceFacts;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.ExternalProfiler;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.IterationType;

/** {@code -prof gpu}. Its internal half measures iterations in the fork, and its external half speaks for the host. */
public class GpuProfiler implements InternalProfiler, ExternalProfiler {
    /** JMH skips afterIteration if another profiler throws, and the next benchmark gets a new instance of this one. */
    private static final AtomicReference<@Nullable Iteration> OPEN = new AtomicReference<>();

    /** Gives the options to a tracker or session that the benchmark opens. */
    private static final AtomicReference<@Nullable RunScope> SCOPE = new AtomicReference<>();

    private final Settings settings;
    private final ProfilerOptions options;
    private final Map<String, String> told = new HashMap<>();
    private int iterations;
    private int measuredIterations;
    private @Nullable IterationResults results;
    private @Nullable BenchmarkParams trial;

    public GpuProfiler(String optionLine) throws ProfilerException {
        options = ProfilerOptions.parse(optionLine);
        settings = options.settings();

        // Only here can a profiler stop the host before any benchmark runs. In a fork, JMH would drop it silently.
        if (Shortfall.areFailures(settings) && !isCalledFrom("org.openjdk.jmh.runner.ForkedMain")) {
            try {
                Gpu.backend(settings).checkDriver();
            } catch (UnavailableException e) {
                throw new ProfilerException(
                        Shortfall.of(settings, String.valueOf(e.getMessage())).message());
            }
        }
    }

    static boolean isCalledFrom(String className) {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().equals(className)));
    }

    @Override
    public String getDescription() {
        return "GPU kernels, copies and idle time, of CUDA or OpenCL (Warpgauge)";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams params) {
        Optional.ofNullable(OPEN.getAndSet(null)).ifPresent(Iteration::abandon);
        Optional.ofNullable(SCOPE.getAndSet(RunScope.open(() -> settings))).ifPresent(RunScope::close);
        if (options.baseline() != null && !Notices.hasHost()) {
            Notices.fail("-prof gpu:baseline=true needs at least one fork.");
        }
        Path saveDir = options.saveDir();
        boolean isLast = params.getType() == IterationType.MEASUREMENT && ++measuredIterations % params.getCount() == 0;
        SavedProfile saving = saveDir != null && isLast ? SavedProfile.of(benchmark, saveDir) : null;
        if (saving != null) {
            saving.clear();
        }
        Gpu gpu = Gpu.attachQuietly(settings, Detail.LEAN);
        if (!gpu.collector().isPresent()) {
            if (settings.is(Setting.ENABLED)) {
                problem("there are no GPU results: " + gpu.collector().reason());
            }
            return;
        }
        if (!benchmark.equals(trial)) {
            trial = benchmark;
            iterations = 0;
            told.clear();
            results = new IterationResults(options.topKernels());
            introduce(gpu);
        }
        try {
            ComparisonOptions baseline = options.baseline();
            boolean isCounted = ++iterations == CountedWarmUp.ITERATION
                    && params.getType() == IterationType.WARMUP
                    && baseline != null
                    && baseline.wantsCounts();
            OPEN.set(new Iteration(gpu, options, benchmark.getBenchmark(), saving, isCounted, told));
        } catch (IllegalArgumentException badRequest) {
            Notices.fail("-prof gpu can't count what was asked for. " + badRequest.getMessage());
        } catch (IllegalStateException e) {
            problem("there are no GPU results: " + e.getMessage());
        }
    }

    private void introduce(Gpu gpu) {
        Notices.note("Recording "
                + gpu.collector().get().about().devices().stream()
                        .map(DeviceFacts::label)
                        .collect(Collectors.joining(", "))
                + (options.range().isEmpty()
                        ? ". GPU results include the GPU work of @Setup and @TearDown fixtures."
                        : ". GPU results count only the range \"" + options.range() + "\"."));
        if (options.counters() != null) {
            Notices.note(
                    "Hardware counters are on. They distort times, so there are no GPU times, and the primary score is slower.");
        }
        if (gpu.lacksSensors(settings)) {
            Notices.warn(
                    "There is no gpu.utilization or gpu.power: " + gpu.sampler().reason());
        }
    }

    @Override
    public Collection<? extends Result<?>> afterIteration(
            BenchmarkParams benchmark, IterationParams params, IterationResult result) {
        Optional.ofNullable(SCOPE.getAndSet(null)).ifPresent(RunScope::close);
        Iteration ending = OPEN.getAndSet(null);
        if (ending == null) {
            return List.of();
        }
        // JMH also calls this when a thread threw. Its operations are then uncounted, and throwing here would hide its
        // error.
        if (result.getRawPrimaryResults().size() < benchmark.getThreads()) {
            ending.abandon();
            Shortfall.of(settings, benchmark.getBenchmark() + " threw, and has no GPU results.")
                    .tell(Notices::failInHost, toldByJmh -> {});
            return List.of();
        }
        try {
            // The window also covers the operations that JMH runs while its threads start and stop.
            return ending.end(
                    requireNonNull(results),
                    Operations.of(benchmark, params, result.getMetadata().getAllOps()),
                    params.getType() == IterationType.WARMUP);
        } catch (IllegalStateException e) {
            problem("there are no GPU results: " + e.getMessage());
            return List.of();
        }
    }

    private void problem(String text) {
        Shortfall.of(settings, text)
                .tell(
                        Notices::fail,
                        warning -> Notices.warn(Character.toUpperCase(warning.charAt(0)) + warning.substring(1)));
    }

    @Override
    public Collection<String> addJVMInvokeOptions(BenchmarkParams params) {
        return List.of();
    }

    @Override
    public Collection<String> addJVMOptions(BenchmarkParams params) {
        List<String> flags = new ArrayList<>(List.of(Notices.forkOption()));
        Settings.systemProperties().forEach((name, value) -> flags.add("-D" + name + "=" + value));
        return flags;
    }

    @Override
    public void beforeTrial(BenchmarkParams params) {
        // A fork that died gets no afterTrial.
        Notices.rethrowForkFailure();
        if (options.baseline() != null) {
            BenchmarkGate.forkBegins(params);
        }
    }

    @Override
    public Collection<? extends Result<?>> afterTrial(BenchmarkResult result, long pid, File stdOut, File stdErr) {
        Notices.rethrowForkFailure();
        ComparisonOptions baseline = options.baseline();
        if (baseline != null) {
            BenchmarkGate.forkEnded(result, settings, baseline);
        }
        return List.of();
    }

    @Override
    public boolean allowPrintOut() {
        return true;
    }

    @Override
    public boolean allowPrintErr() {
        return true;
    }
}
