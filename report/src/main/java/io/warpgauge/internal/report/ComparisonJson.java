package io.warpgauge.internal.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.Measured;
import io.warpgauge.compare.Comparison;
import io.warpgauge.compare.CountedKernel;
import io.warpgauge.compare.TimeChange;
import io.warpgauge.internal.text.JsonFigures;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code compare --json} prints, and what a test's result holds. The keys are released names. */
public final class ComparisonJson {
    private ComparisonJson() {}

    public static ObjectNode of(Comparison comparison) {
        ObjectNode json = about(comparison);
        comparison.totals().stream().map(ComparisonJson::time).forEachOrdered(json.putArray("totals")::add);
        comparison.kernels().stream().map(ComparisonJson::time).forEachOrdered(json.putArray("kernels")::add);
        ArrayNode structure = json.putArray("structure");
        comparison
                .structure()
                .forEach(change -> structure
                        .addObject()
                        .put("what", change.what())
                        .put("oldCount", change.oldCount())
                        .put("newCount", change.newCount())
                        .put("remark", change.remark())
                        .put("regression", change.isRegression()));
        ArrayNode diagnoses = json.putArray("diagnoses");
        List<CountedKernel> worse = comparison.worseKernels();
        Stream.concat(worse.stream(), comparison.countedKernels().stream())
                .distinct()
                .forEachOrdered(kernel -> diagnoses
                        .addObject()
                        .put("label", kernel.label())
                        .put("worse", worse.contains(kernel))
                        .put("change", kernel.change())
                        .<ObjectNode>set("old", DiagnosisJson.of(kernel.oldDiagnosis()))
                        .set("new", DiagnosisJson.of(kernel.newDiagnosis())));
        comparison.notes().forEach(json.putArray("notes")::add);
        return json;
    }

    /** Lists the rows of all the comparisons together, each with its test's name. */
    public static ObjectNode ofAll(List<Comparison> comparisons, List<String> notes, List<String> problems) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("regression", comparisons.stream().anyMatch(Comparison::isRegression));
        comparisons.stream().map(ComparisonJson::about).forEachOrdered(json.putArray("tests")::add);
        List<ObjectNode> each = comparisons.stream().map(ComparisonJson::of).toList();
        for (String list : List.of("totals", "kernels", "structure", "diagnoses")) {
            ArrayNode rows = json.putArray(list);
            each.forEach(one -> one.path(list)
                    .forEach(row -> rows.add(((ObjectNode) row).<ObjectNode>set("test", one.path("name")))));
        }
        Stream.concat(
                        comparisons.stream().flatMap(one -> one.notes().stream().map(note -> one.name() + ": " + note)),
                        notes.stream())
                .forEachOrdered(json.putArray("notes")::add);
        problems.forEach(json.putArray("notCompared")::add);
        return json;
    }

    private static ObjectNode about(Comparison comparison) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("name", comparison.name())
                .put("regression", comparison.isRegression())
                .put("verdict", comparison.verdict().name())
                .set(
                        "elapsed",
                        comparison
                                .elapsed()
                                .map(change -> JsonNodeFactory.instance
                                        .objectNode()
                                        .put("oldNanos", change.oldTime().toNanos())
                                        .put("newNanos", change.newTime().toNanos()))
                                .orElse(null));
    }

    private static ObjectNode time(TimeChange change) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("name", change.name())
                .put("shape", change.shape().isEmpty() ? null : change.shape())
                .put("label", change.label())
                .put("series", change.part().isEmpty() ? null : change.part())
                .put("verdict", change.verdict().name())
                .put("remark", change.remark())
                .put("regression", change.isRegression())
                .put("oldNanos", change.oldTime().toNanos())
                .put("newNanos", change.newTime().toNanos())
                .put("changePercent", rounded(change.changePercent()))
                .put("lowPercent", rounded(change.lowPercent()))
                .put("highPercent", rounded(change.highPercent()));
    }

    private static @Nullable Double rounded(double percent) {
        return JsonFigures.rounded(Measured.of(percent));
    }
}
