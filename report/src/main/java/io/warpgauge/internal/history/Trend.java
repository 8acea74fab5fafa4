package io.warpgauge.internal.history;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.internal.text.Printable;
import io.warpgauge.internal.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A history's series and their changes, as text and as the JSON that the page and {@code history show} share. */
public final class Trend {
    private final List<Run> runs = new ArrayList<>();
    private final List<String> labels = new ArrayList<>();

    /** Adds the next run. The name stands for it if it has no commit and no time. */
    public void add(Run run, String name) {
        runs.add(run);
        labels.add(run.label(name));
    }

    public void addAll(List<Run> history) {
        history.forEach(run -> add(run, "run " + (runs.size() + 1)));
    }

    public ObjectNode json() {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        ArrayNode all = json.putArray("runs");
        for (int i = 0; i < runs.size(); i++) {
            all.addObject()
                    .put("label", labels.get(i))
                    .put("commit", runs.get(i).commit())
                    .put("branch", runs.get(i).branch())
                    .put("epochMillis", runs.get(i).epochMillis());
        }
        ArrayNode series = json.putArray("series");
        for (Series test : Series.of(runs)) {
            ArrayNode lines = series.addObject().put("title", test.title()).putArray("lines");
            test.lines().forEach(line -> describe(line, lines.addObject().put("label", line.label())));
        }
        return json;
    }

    private void describe(Series.Line line, ObjectNode json) {
        ArrayNode points = json.putArray("points");
        line.points()
                .forEach(point -> points.addArray()
                        .add(point.run())
                        .add(point.time().nanos())
                        .add(point.time().marginNanos()));
        ArrayNode changes = json.putArray("changes");
        for (Change change : line.changes()) {
            changes.addObject()
                    .put("kind", change.isStep() ? "step" : "creep")
                    .put("run", line.runOf(change.from()))
                    .put("lastRun", line.runOf(change.until()))
                    .put("commit", runs.get(line.runOf(change.from())).commit())
                    .put("changePercent", Math.round(change.percent() * 100) / 100.0)
                    .put("beforeNanos", Math.round(change.beforeNanos()))
                    .put("afterNanos", Math.round(change.afterNanos()))
                    .put("text", words(line, change));
        }
    }

    private String words(Series.Line line, Change change) {
        String began = labels.get(line.runOf(change.from()));
        return Units.signed(change.percent())
                + (change.isStep()
                        ? " in one step at " + began + ", the run after " + labels.get(line.runOf(change.from() - 1))
                        : " in a creep from " + began + " to " + labels.get(line.runOf(change.until())))
                + " (" + Units.nanos(change.beforeNanos()) + " to " + Units.nanos(change.afterNanos()) + ")";
    }

    public String text() {
        List<Series> all = Series.of(runs);
        List<String> lines = new ArrayList<>();
        for (Series test : all) {
            List<String> changes = test.lines().stream()
                    .flatMap(line ->
                            line.changes().stream().map(change -> "  " + line.label() + ": " + words(line, change)))
                    .toList();
            if (!changes.isEmpty()) {
                lines.add(test.title());
                lines.addAll(changes);
            }
        }
        if (lines.isEmpty()) {
            lines.add(
                    runs.size() < 2 * Changes.LASTING_RUNS
                            ? "It takes " + 2 * Changes.LASTING_RUNS + " runs to tell a lasting change."
                            : "No lasting change.");
        }
        lines.add(
                0,
                Units.count(runs.size(), "run", "runs") + " of " + Units.count(all.size(), "test", "tests")
                        + (runs.size() < 2 ? "" : ", from " + labels.get(0) + " to " + labels.get(runs.size() - 1)));
        return lines.stream().map(Printable::of).collect(Collectors.joining("\n"));
    }
}
