package io.warpgauge.internal.report;

import com.fasterxml.jackson.databind.JsonNode;
import io.warpgauge.internal.text.Printable;
import io.warpgauge.internal.text.Units;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Results and comparisons for a pull request or a job's summary. Lists are cut, since those have limits on size. */
public final class Markdown {
    private static final int MOST_ROWS = 10;
    private static final int MOST_SECTIONS = 20;
    private static final int MOST_TESTS = 100;
    private static final int MOST_FINDINGS = 3;

    private Markdown() {}

    /** Takes comparisons as {@link ComparisonJson} gives them. */
    public static String ofComparisons(List<? extends JsonNode> comparisons, List<String> notes) {
        long regressions = comparisons.stream().filter(Markdown::isRegression).count();
        List<String> blocks =
                new ArrayList<>(List.of("## GPU performance: " + Units.count(regressions, "regression", "regressions")
                        + " in " + Units.count(comparisons.size(), "comparison", "comparisons")));
        blocks.addAll(sections(comparisons));
        blocks.add(bullets(notes.stream()));
        return joined(blocks);
    }

    /** Takes results as their files hold them. */
    public static String ofResults(List<? extends JsonNode> results) {
        Map<String, Long> counts = results.stream()
                .collect(Collectors.groupingBy(
                        result -> result.path("status").asText(), TreeMap::new, Collectors.counting()));
        List<String> blocks = new ArrayList<>(List.of("## GPU tests: "
                + counts.entrySet().stream()
                        .map(count -> count.getValue() + " " + text(count.getKey()))
                        .collect(Collectors.joining(", "))));
        blocks.add(table(
                List.of("Test", "Result", "GPU", "Reason"),
                results.stream()
                        .sorted(Comparator.comparing(
                                result -> List.of("skipped", "failed")
                                        .indexOf(result.path("status").asText()),
                                Comparator.reverseOrder()))
                        .limit(MOST_TESTS)
                        .map(result -> List.of(
                                result.path("name").asText(),
                                result.path("status").asText(),
                                result.path("gpu").asText(),
                                result.path("message")
                                        .asText()
                                        .lines()
                                        .findFirst()
                                        .orElse("")))));
        blocks.add(rest(results.size() - MOST_TESTS, "test"));
        String findings = bullets(results.stream()
                .flatMap(result -> elements(result.path("diagnoses"))
                        .flatMap(kernel -> findings(
                                result.path("name").asText() + ", "
                                        + kernel.path("shortName").asText(),
                                kernel)))
                .limit(MOST_TESTS));
        blocks.add(findings.isEmpty() ? "" : "### Findings\n\n" + findings);
        blocks.addAll(sections(results.stream()
                .flatMap(result -> elements(result.path("comparisons")))
                .toList()));
        return joined(blocks);
    }

    private static List<String> sections(List<? extends JsonNode> comparisons) {
        List<String> blocks = new ArrayList<>();
        comparisons.stream()
                .sorted(Comparator.comparing(one -> !isRegression(one)))
                .limit(MOST_SECTIONS)
                .forEachOrdered(one -> {
                    blocks.add("### " + text(one.path("name").asText()) + ": "
                            + (isRegression(one)
                                    ? "REGRESSION"
                                    : text(one.path("verdict").asText())));
                    boolean timed = !one.path("totals").isEmpty()
                            || !one.path("kernels").isEmpty();
                    blocks.add(
                            !timed
                                    ? ""
                                    : table(
                                            List.of("Time of", "Old", "New", "Change", "Interval", "Verdict"),
                                            Stream.concat(
                                                            elements(one.path("totals"))
                                                                    .limit(MOST_ROWS),
                                                            elements(one.path("kernels"))
                                                                    .limit(MOST_ROWS))
                                                    .map(row -> List.of(
                                                            row.path("label").asText(),
                                                            Units.nanos((double) row.path("oldNanos")
                                                                    .asLong()),
                                                            Units.nanos((double) row.path("newNanos")
                                                                    .asLong()),
                                                            signed(row, "changePercent"),
                                                            signed(row, "lowPercent") + " to "
                                                                    + signed(row, "highPercent"),
                                                            ComparisonText.verdict(
                                                                    row.path("verdict")
                                                                            .asText(),
                                                                    row.path("remark")
                                                                            .asText())))));
                    blocks.add(rest(one.path("kernels").size() - MOST_ROWS, "kernel"));
                    blocks.add(bullets(Stream.concat(
                            elements(one.path("structure"))
                                    .limit(MOST_ROWS)
                                    .map(row -> (!isRegression(row) ? "Allowed: " : timed ? "More work: " : "Worse: ")
                                            + row.path("what").asText() + " went from "
                                            + Units.amount(row.path("oldCount").asDouble()) + " to "
                                            + Units.amount(row.path("newCount").asDouble())
                                            + (row.path("remark").asText().isEmpty()
                                                    ? ""
                                                    : ": " + row.path("remark").asText())),
                            elements(one.path("notes")).map(note -> "Note: " + note.asText()))));
                    blocks.add(rest(one.path("structure").size() - MOST_ROWS, "count"));
                    blocks.add(bullets(elements(one.path("diagnoses"))
                            .filter(kernel -> kernel.path("worse").asBoolean())
                            .flatMap(kernel -> findings(kernel.path("label").asText(), kernel.path("new")))
                            .limit(MOST_ROWS)));
                });
        blocks.add(rest(comparisons.size() - MOST_SECTIONS, "comparison"));
        return blocks;
    }

    private static Stream<String> findings(String kernel, JsonNode diagnosis) {
        return elements(diagnosis.path("findings"))
                .limit(MOST_FINDINGS)
                .map(finding -> kernel + ": " + finding.path("evidence").asText() + ". "
                        + finding.path("fix").asText());
    }

    private static boolean isRegression(JsonNode json) {
        return json.path("regression").asBoolean();
    }

    private static String signed(JsonNode row, String key) {
        return Units.signed(row.path(key).asDouble());
    }

    private static Stream<JsonNode> elements(JsonNode list) {
        return StreamSupport.stream(list.spliterator(), false);
    }

    private static String table(List<String> headings, Stream<List<String>> rows) {
        return Stream.concat(Stream.of(headings, Collections.nCopies(headings.size(), "---")), rows)
                .map(cells -> cells.stream().map(Markdown::text).collect(Collectors.joining(" | ", "| ", " |")))
                .collect(Collectors.joining("\n"));
    }

    private static String bullets(Stream<String> lines) {
        return lines.map(line -> "- " + text(line)).collect(Collectors.joining("\n"));
    }

    private static String rest(int count, String noun) {
        return count > 0 ? "And " + Units.count(count, "more " + noun, "more " + noun + "s") + "." : "";
    }

    private static String joined(List<String> blocks) {
        return blocks.stream().filter(block -> !block.isEmpty()).collect(Collectors.joining("\n\n"));
    }

    /** Keeps a name from becoming markup, a link, a new cell or a mention. */
    private static String text(String raw) {
        return TextReport.cut(Printable.of(raw), 300)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replaceAll("[\\\\`*_\\[\\]|~$]", "\\\\$0")
                .replace("@", "@&#8203;");
    }
}
