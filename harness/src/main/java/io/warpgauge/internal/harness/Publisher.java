package io.warpgauge.internal.harness;

import io.warpgauge.GpuProfile;
import io.warpgauge.compare.Comparison;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.page.TestResult;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.internal.settings.Print;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.text.Units;
import io.warpgauge.internal.text.Warnings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Leaves one test's files and attachments. A failure to do so is a warning, and never changes the test's result. */
final class Publisher {
    private static final int TABLE_ROWS = 5;
    private static final boolean HAS_ALLURE =
            Publisher.class.getClassLoader().getResource("io/qameta/allure/Allure.class") != null;

    private final TestRun run;
    private final TestName name;
    private @Nullable GpuProfile profile;
    private @Nullable Path saved;
    private @Nullable String caseKey;

    Publisher(TestRun run, TestName name) {
        this.run = run;
        this.name = name;
    }

    void isCase(String key) {
        caseKey = key;
    }

    void profile(GpuProfile recorded, List<String> remarks) {
        ProfileData data = recorded.data();
        GpuProfile whole = caseKey == null
                ? recorded
                : GpuProfile.fromData(data.withOrigin(data.origin().with(Origin.CASE, caseKey)));
        profile = whole;
        if (whole.launchCount().isPresent()) {
            run.tally().countProfiled();
            print(whole, remarks);
        }
        saved = run.output().saveProfile(name, whole).orElse(null);
    }

    private void print(GpuProfile whole, List<String> remarks) {
        Print print = run.settings().get(Setting.PRINT);
        if (print == Print.TABLE) {
            System.out.println(
                    TextReport.of(whole, TABLE_ROWS) + (remarks.isEmpty() ? "" : "\n" + TextReport.indented(remarks)));
        } else if (print == Print.LINE) {
            System.out.println("[warpgauge] " + name.display() + ": "
                    + Units.count(whole.launchCount().orElse(0L), "launch", "launches")
                    + whole.kernelTime().map(time -> " in " + Units.time(time)).orElse("")
                    + (whole.isComplete() ? "" : ", incomplete"));
        }
    }

    void attachments(boolean failed, List<Comparison> comparisons) {
        try {
            if (HAS_ALLURE && profile != null && !profile.devices().isEmpty()) {
                AllureAttachments.add(profile, saved, failed ? comparisons : List.of());
            }
        } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
            Warnings.once("Allure got no GPU attachments: " + e);
        }
    }

    void result(@Nullable Throwable outcome, List<Comparison> comparisons, List<String> acceptCommands) {
        if (profile == null || !run.output().keepsResults()) {
            return;
        }
        TestResult.Status status = outcome == null
                ? TestResult.Status.PASSED
                : run.isFailure(outcome) ? TestResult.Status.FAILED : TestResult.Status.SKIPPED;
        String message = outcome == null
                ? ""
                : Objects.requireNonNullElse(outcome.getMessage(), outcome.toString())
                        .strip();
        run.output()
                .saveResult(
                        new TestResult(
                                name.key(),
                                name.display(),
                                status,
                                message,
                                DeviceWork.gpuNames(profile.data()),
                                comparisons,
                                acceptCommands),
                        profile);
    }
}
