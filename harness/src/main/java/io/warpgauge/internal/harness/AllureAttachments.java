package io.warpgauge.internal.harness;

import io.qameta.allure.Allure;
import io.warpgauge.GpuProfile;
import io.warpgauge.compare.Comparison;
import io.warpgauge.internal.page.TimelineSvg;
import io.warpgauge.internal.report.ComparisonText;
import io.warpgauge.internal.report.DiagnosisText;
import io.warpgauge.internal.report.TextReport;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives Allure's running test its attachments. Nothing loads this class unless Allure is on the class path. */
final class AllureAttachments {
    private AllureAttachments() {}

    static void add(GpuProfile profile, @Nullable Path profileFile, List<Comparison> comparisons) throws IOException {
        if (Allure.getLifecycle().getCurrentTestCase().isEmpty()) {
            return;
        }
        Allure.addAttachment("GPU kernels", "text/plain", TextReport.of(profile, 100), ".txt");
        Allure.addAttachment("GPU timeline", "image/svg+xml", TimelineSvg.of(profile.data()), ".svg");
        List<String> diagnoses = DiagnosisText.of(profile, 100, Integer.MAX_VALUE);
        if (!diagnoses.isEmpty()) {
            Allure.addAttachment("GPU findings", "text/plain", TextReport.indented(diagnoses), ".txt");
        }
        if (profileFile != null) {
            try (InputStream json = Files.newInputStream(profileFile)) {
                boolean gzipped = profileFile.toString().endsWith(".gz");
                Allure.addAttachment(
                        "GPU profile",
                        gzipped ? "application/gzip" : "application/json",
                        json,
                        gzipped ? ".json.gz" : ".json");
            }
        }
        comparisons.forEach(comparison ->
                Allure.addAttachment("GPU comparison", "text/plain", ComparisonText.of(comparison, 100), ".txt"));
    }
}
