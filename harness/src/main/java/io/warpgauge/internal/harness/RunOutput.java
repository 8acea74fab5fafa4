package io.warpgauge.internal.harness;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.gate.LastRun;
import io.warpgauge.internal.page.OutputFolder;
import io.warpgauge.internal.page.TestResult;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.text.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a run leaves in the output folder, as far as its settings allow. A file that can't be written is a warning, and fails no test. */
final class RunOutput {
    private final OutputFolder folder;
    private final Settings settings;
    private final Supplier<Gpu> gpu;
    private volatile boolean pageIsDue;
    private volatile boolean joined;

    RunOutput(Settings settings, Supplier<Gpu> gpu) {
        this.settings = settings;
        this.gpu = gpu;
        folder = new OutputFolder(settings.get(Setting.OUTPUT_DIR));
    }

    /** Without a GPU the files would say only what the framework's own report does, so they must be asked for. */
    private boolean keepsFiles() {
        return settings.is(Setting.ENABLED)
                && (gpu.get().collector().isPresent()
                        || settings.given(Setting.REPORT).orElse(false));
    }

    boolean keepsResults() {
        return keepsFiles() && settings.is(Setting.REPORT);
    }

    /** Makes this run the folder's last, so that the candidates of earlier ones aren't accepted with its own. */
    void join() {
        try {
            if (!joined && settings.is(Setting.ENABLED) && gpu.get().collector().isPresent()) {
                LastRun.join(settings.get(Setting.OUTPUT_DIR));
                joined = true;
            }
        } catch (IOException e) {
            Warnings.ofOutput(e);
        }
    }

    /** Removes what an earlier run said of a test. */
    void forget(TestName test) {
        if (settings.is(Setting.ENABLED)
                && Files.isDirectory(settings.get(Setting.OUTPUT_DIR))
                && folder.forget(test.key())
                && settings.is(Setting.REPORT)) {
            pageIsDue = true;
        }
    }

    /** Returns the file, if it was written. */
    Optional<Path> saveProfile(TestName test, GpuProfile profile) {
        try {
            if (keepsFiles()) {
                return Optional.of(folder.saveProfile(test.key(), profile));
            }
        } catch (IOException e) {
            Warnings.ofOutput(e);
        }
        return Optional.empty();
    }

    void saveResult(TestResult result, @Nullable GpuProfile profile) {
        try {
            folder.save(result, profile);
            pageIsDue = true;
        } catch (IOException e) {
            Warnings.ofOutput(e);
        } catch (RuntimeException | OutOfMemoryError e) {
            pageIsDue = true;
            Warnings.once("The report has no timeline for " + result.name() + ": " + e);
        }
    }

    /** Returns the page, if it was written. */
    Optional<Path> writePage() {
        try {
            if (pageIsDue) {
                folder.writePage();
                return Optional.of(folder.page());
            }
        } catch (IOException e) {
            Warnings.ofOutput(e);
        }
        return Optional.empty();
    }
}
