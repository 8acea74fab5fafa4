package io.warpgauge.internal.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.GpuProfile;
import io.warpgauge.KernelStats;
import io.warpgauge.diagnosis.Diagnosis;
import io.warpgauge.diagnosis.Finding;
import io.warpgauge.diagnosis.Limit;
import io.warpgauge.diagnosis.Roofline;
import io.warpgauge.internal.text.JsonFigures;
import java.util.Arrays;

/** A diagnosis as {@code analyze --json}, comparisons and the page have it. An absent figure is null. */
public final class DiagnosisJson {
    private DiagnosisJson() {}

    /** Returns each kernel that has counters, the longest first. */
    public static ArrayNode of(GpuProfile profile) {
        ArrayNode kernels = JsonNodeFactory.instance.arrayNode();
        for (KernelStats kernel : profile.kernels()) {
            kernel.diagnosis()
                    .map(diagnosis -> kernels.addObject()
                            .put("name", kernel.name())
                            .put("shortName", kernel.shortName())
                            .setAll(of(diagnosis)));
        }
        return kernels;
    }

    static ObjectNode of(Diagnosis diagnosis) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("limit", JsonFigures.orNull(diagnosis.limit().map(Limit::name)))
                .put("unit", JsonFigures.orNull(diagnosis.busiestUnit()))
                .put("summary", diagnosis.toString())
                .put("computePercent", JsonFigures.rounded(diagnosis.computePercent()))
                .put("memoryPercent", JsonFigures.rounded(diagnosis.memoryPercent()));
        json.set("roofline", JsonFigures.orNull(diagnosis.roofline().map(DiagnosisJson::of)));
        ArrayNode findings = json.putArray("findings");
        diagnosis
                .findings()
                .forEach(finding -> findings.addObject()
                        .put("kind", finding.kind().name())
                        .put("evidence", finding.evidence())
                        .put("fix", finding.fix()));
        Arrays.stream(Finding.Kind.values())
                .filter(kind -> !diagnosis.finding(kind).isPresent())
                .map(Finding.Kind::name)
                .forEachOrdered(json.putArray("notChecked")::add);
        return json;
    }

    private static ObjectNode of(Roofline roofline) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("precision", roofline.precision().name());
        ObjectNode rates = json.putObject("flopsPerSecond");
        Arrays.stream(Roofline.Precision.values())
                .forEach(precision ->
                        rates.put(precision.name(), JsonFigures.orNull(roofline.flopsPerSecond(precision))));
        return json.put("bytesPerSecond", roofline.bytesPerSecond())
                .put("intensity", JsonFigures.orNull(roofline.intensity()))
                .put("peakFlopsPerSecond", JsonFigures.orNull(roofline.peakFlopsPerSecond()))
                .put("peakBytesPerSecond", JsonFigures.orNull(roofline.peakBytesPerSecond()))
                .put("percentOfRoof", JsonFigures.rounded(roofline.percentOfRoof()))
                .put("mayOmitTensorWork", roofline.mayOmitTensorWork())
                .put("summary", roofline.toString());
    }
}
