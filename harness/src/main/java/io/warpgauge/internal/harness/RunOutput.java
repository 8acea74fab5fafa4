package io.warpgauge.internal.harness;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.page.OutputFolder;
import io.warpgauge.internal.page.TestResult;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.text.Warnings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a run leaves in the output folder, as far as its settings allow. A file that can't be written is a warning, and fails no test. */
final class RunOutput {
    private final OutputFolder folder;
    private final boolean enabled;
    private final boolean reporting;
    private volatile boolean pageIsDue;

    RunOutput(Settings settings) {
        folder = new OutputFolder(settings.get(Setting.OUTPUT_DIR));
        enabled = settings.is(Setting.ENABLED);
        reporting = enabled && settings.is(Setting.REPORT);
    }

    /** Removes what an earlier run said of a test. */
    void forget(String key) {
        if (enabled && folder.forget(key) && reporting) {
            pageIsDue = true;
        }
    }

    /** Returns the file, if it was written. */
    Optional<Path> saveProfile(String key, GpuProfile profile) {
        try {
            if (enabled) {
                profile.write(folder.profileFile(key));
                return Optional.of(folder.profileFile(key));
            }
        } catch (IOException e) {
            warn(e);
        }
        return Optional.empty();
    }

    void saveResult(TestResult result, @Nullable GpuProfile profile) {
        try {
            if (reporting) {
                folder.save(result, profile);
                pageIsDue = true;
            }
        } catch (IOException e) {
            warn(e);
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
            warn(e);
        }
        return Optional.empty();
    }

    private static void warn(IOException failure) {
        Warnings.once(failure.getMessage() + ". Set warpgauge.outputDir to a folder that can be written.");
    }
}
