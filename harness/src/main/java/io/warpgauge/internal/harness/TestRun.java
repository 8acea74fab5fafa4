package io.warpgauge.internal.harness;

import io.warpgauge.internal.check.OpenChecks;
import io.warpgauge.internal.gate.CaseKeys;
import io.warpgauge.internal.gate.RunMemory;
import io.warpgauge.internal.page.OutputFolder;
import io.warpgauge.internal.page.TestResult;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.recording.GpuTurn;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.threads.Daemons;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the tests of one run share: its settings, its GPU, its output folder, and the tally that it prints at the end. */
public final class TestRun implements AutoCloseable {
    private final Settings settings;
    private final Framework framework;
    private final Supplier<Gpu> gpu;
    private final RunOutput output;
    private final Map<String, String> cases = new ConcurrentHashMap<>();
    private final RunMemory memory = new RunMemory();
    private final Tally tally = new Tally();
    private final AtomicBoolean closed = new AtomicBoolean();

    /** It loads nothing until a test needs the GPU. */
    public TestRun(Settings settings, Framework framework) {
        this(settings, framework, () -> Gpu.attach(settings, Detail.FULL));
    }

    TestRun(Settings settings, Framework framework, Supplier<Gpu> gpu) {
        this.settings = settings;
        this.framework = framework;
        this.gpu = gpu;
        output = new RunOutput(settings, gpu);
    }

    public Settings settings() {
        return settings;
    }

    /** Starts recording. Call it before a class's fixtures run, since a library looks for NVTX's listener only on its first use. */
    public void attach() {
        gpu();
    }

    /**
     * Returns why a test or class that needs a GPU is to be skipped, if it is.
     *
     * @throws IllegalStateException if a GPU is required and missing
     */
    public Optional<String> reasonToSkip(TestName needsGpu) {
        Gpu found = gpu();
        found.failIfRequiredAndMissing(settings);
        if (found.collector().isPresent()) {
            output.forget(needsGpu);
            return Optional.empty();
        }
        if (!settings.is(Setting.ENABLED) && Gpu.seemsPresent(settings)) {
            return Optional.empty();
        }
        String reason = "@RequiresGpu: " + found.collector().reason();
        tally.countSkippedWithoutGpu();
        if (output.keepsResults()) {
            output.saveResult(
                    new TestResult(
                            needsGpu.key(), needsGpu.display(), TestResult.Status.SKIPPED, reason, "", List.of()),
                    null);
        } else {
            output.forget(needsGpu);
        }
        return Optional.of(reason);
    }

    /** Returns a case's keys, given the cases so far. Of two that are described alike, the later goes by its position too. */
    public CaseKeys among(CaseKeys keys) {
        return keys.needsPlace()
                        || cases.computeIfAbsent(keys.described(), first -> keys.placed())
                                .equals(keys.placed())
                ? keys
                : keys.shared();
    }

    RunMemory memory() {
        return memory;
    }

    /** Waits for the GPU, for a fixture that runs apart from its test's turn. */
    public GpuTurn takeTurn(String name) {
        return GpuTurn.take(gpu(), settings, name);
    }

    /** Has the run closed as the JVM exits, for a framework that doesn't say when it ends. */
    public TestRun closingAtExit() {
        Daemons.atExit("warpgauge-report", this::close);
        return this;
    }

    Gpu gpu() {
        return gpu.get();
    }

    Framework framework() {
        return framework;
    }

    boolean isFailure(@Nullable Throwable outcome) {
        return outcome != null && !framework.isSkip(outcome);
    }

    RunOutput output() {
        return output;
    }

    Tally tally() {
        return tally;
    }

    /** Writes the page and prints the tally. A second call does nothing. */
    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            OpenChecks.writePages();
            tally.print(settings.get(Setting.OUTPUT_DIR).resolve(OutputFolder.PROFILES), output.writePage());
            tally.printMissing(settings);
        }
    }
}
