package io.warpgauge.internal.junit;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.page.OutputFolder;
import io.warpgauge.internal.page.TestResult;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.text.Units;
import io.warpgauge.internal.text.Warnings;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;

/** What one run of the engine shares: its settings, and the tally that it prints at the end. */
@SuppressWarnings("deprecation") // JUnit before 5.13 closes only a CloseableResource
final class TestRun implements ExtensionContext.Store.CloseableResource, AutoCloseable {
    static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(TestRun.class);

    final Settings settings;
    final OutputFolder output;
    private volatile boolean hasResults;
    private final AtomicInteger profiled = new AtomicInteger();
    private final AtomicInteger unchecked = new AtomicInteger();
    private final AtomicInteger withoutGpu = new AtomicInteger();
    private final AtomicBoolean closed = new AtomicBoolean();

    private TestRun(ExtensionContext context) {
        settings = Settings.lookUp(context::getConfigurationParameter);
        output = new OutputFolder(settings.get(Setting.OUTPUT_DIR));
        if (settings.is(Setting.ENABLED)) {
            OutputFolder.warmUp();
        }
    }

    static TestRun of(ExtensionContext context) {
        return context.getRoot()
                .getStore(NAMESPACE)
                .getOrComputeIfAbsent(TestRun.class, key -> new TestRun(context), TestRun.class);
    }

    Gpu gpu() {
        return Gpu.attach(settings, Detail.FULL);
    }

    void countProfiled() {
        profiled.incrementAndGet();
    }

    void countUnchecked() {
        unchecked.incrementAndGet();
    }

    void countSkippedWithoutGpu() {
        withoutGpu.incrementAndGet();
    }

    void forget(TestName name) {
        if (settings.is(Setting.ENABLED) && output.forget(name.key()) && settings.is(Setting.REPORT)) {
            hasResults = true;
        }
    }

    /** Leaves a result for the page, unless there is to be none. */
    void save(TestResult result, @Nullable GpuProfile profile) {
        try {
            if (settings.is(Setting.REPORT) && settings.is(Setting.ENABLED)) {
                output.save(result, profile);
                hasResults = true;
            }
        } catch (IOException e) {
            warnOfOutput(e);
        } catch (RuntimeException | OutOfMemoryError e) {
            hasResults = true;
            Warnings.once("The report has no timeline for " + result.name() + ": " + e);
        }
    }

    static void warnOfOutput(IOException failure) {
        Warnings.once(failure.getMessage() + ". Set warpgauge.outputDir to a folder that can be written.");
    }

    private String writePage() {
        try {
            if (hasResults) {
                output.writePage();
                return " The report is " + output.page().toAbsolutePath();
            }
        } catch (IOException e) {
            warnOfOutput(e);
        }
        return "";
    }

    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        String page = writePage();
        if (profiled.get() + unchecked.get() + withoutGpu.get() == 0) {
            return;
        }
        String summary = "[warpgauge] " + Units.count(profiled.get(), "test", "tests") + " profiled, " + unchecked
                + " with GPU checks that could not be made";
        if (withoutGpu.get() > 0) {
            summary += ", " + Units.count(withoutGpu.get(), "test or class", "tests or classes")
                    + " skipped for want of a GPU";
        }
        System.out.println(summary
                + (profiled.get() > 0
                        ? ". Profiles are in "
                                + settings.get(Setting.OUTPUT_DIR).resolve(OutputFolder.PROFILES) + "." + page
                        : "."));
    }
}
