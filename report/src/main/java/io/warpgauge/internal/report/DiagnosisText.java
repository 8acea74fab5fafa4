package io.warpgauge.internal.report;

import io.warpgauge.GpuProfile;
import io.warpgauge.KernelStats;
import io.warpgauge.Measured;
import io.warpgauge.diagnosis.Diagnosis;
import java.util.ArrayList;
import java.util.List;

/** Kernels' diagnoses, as text. */
public final class DiagnosisText {
    private DiagnosisText() {}

    /** Returns whether counters say anything of what limits a kernel or of what to fix. */
    static boolean saysAnything(Diagnosis diagnosis) {
        return diagnosis.computePercent().isPresent()
                || diagnosis.roofline().isPresent()
                || !diagnosis.findings().isEmpty();
    }

    /** Returns the lines of the longest kernels that have one. */
    public static List<String> of(GpuProfile profile, int mostKernels, int mostFindings) {
        return profile.kernels().stream()
                .map(kernel -> of(kernel, mostFindings))
                .filter(lines -> !lines.isEmpty())
                .limit(mostKernels)
                .flatMap(List::stream)
                .toList();
    }

    public static List<String> of(KernelStats kernel, int mostFindings) {
        Measured<Diagnosis> diagnosis = kernel.diagnosis();
        if (!diagnosis.map(DiagnosisText::saysAnything).orElse(false)) {
            return List.of();
        }
        List<String> lines = new ArrayList<>(List.of(kernel.shortName() + ": " + diagnosis.get()));
        diagnosis.get().roofline().map(roofline -> lines.add("  Roofline: " + roofline));
        diagnosis.get().findings().stream()
                .limit(mostFindings)
                .forEachOrdered(finding -> lines.addAll(
                        List.of("  " + finding.kind() + ": " + finding.evidence() + ".", "    " + finding.fix())));
        return lines;
    }
}
