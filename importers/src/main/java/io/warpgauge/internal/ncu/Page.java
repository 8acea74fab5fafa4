package io.warpgauge.internal.ncu;

import io.warpgauge.internal.text.Units;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The rows of either page. The raw one has a row of units and then one for each launch. The details have one for each metric or rule. */
final class Page {
    /** A details page's rows can come in any order, so all of it is held until its end. */
    private static final long MOST_VALUES = Runtime.getRuntime().maxMemory() / 50;

    private final List<String> headings;
    private final Map<String, Integer> places = new HashMap<>();
    private final Launches launches;
    private final Values.Names names = new Values.Names();
    private final Numbers numbers = new Numbers();
    /** In its default units, a raw page prints values that have a unit as C does, and the others in the locale. */
    private final Numbers withUnits = new Numbers();

    private final Map<List<String>, Field> fields = new HashMap<>();
    private final Map<String, Launch> waiting = new LinkedHashMap<>();
    private final boolean isDetails;
    private final int firstMetric;
    private final List<Field> rawFields = new ArrayList<>();

    Page(List<String> headings, Launches launches) throws IOException {
        this.headings = headings;
        this.launches = launches;
        for (int i = headings.size() - 1; i >= 0; i--) {
            places.put(headings.get(i), i);
        }
        isDetails = places.containsKey("Metric Name") || places.containsKey("Section Name");
        for (String needed : isDetails
                ? List.of("Kernel Name", "Metric Name", "Metric Unit", "Metric Value")
                : List.of("Kernel Name")) {
            if (!places.containsKey(needed)) {
                throw new IOException("its table has no column named " + needed);
            }
        }
        firstMetric = 1
                + Stream.of(
                                "Kernel Name",
                                "Kernel Time",
                                "Context",
                                "Stream",
                                "Block Size",
                                "Grid Size",
                                "Device",
                                "CC")
                        .mapToInt(heading -> places.getOrDefault(heading, 0))
                        .max()
                        .orElseThrow();
    }

    void take(String[] row, long line) throws IOException {
        String id = row[0];
        if (id.startsWith("==ERROR== ")) {
            launches.complain(id);
        } else if (!isDetails && rawFields.isEmpty()) {
            takeUnits(row, line);
        } else if (!id.startsWith("==") && !isRemark(row) && Arrays.stream(row).anyMatch(cell -> !cell.isBlank())) {
            if (id.isEmpty() || !id.chars().allMatch(Character::isDigit) || id.length() > 18) {
                throw new IOException("line " + line
                        + (id.equals("ID")
                                ? " begins a second table. Give each export a file of its own"
                                : " is no row of its table"));
            }
            requireCells(row, isDetails ? places.getOrDefault("Metric Value", 0) + 1 : headings.size(), line);
            Launch launch =
                    waiting.computeIfAbsent(id, unused -> new Launch(heading -> cell(row, heading), new Values(names)));
            if (isDetails) {
                takeDetail(launch, row);
            } else {
                takeRaw(launch, row);
            }
        }
    }

    /** ncu prints some sentences between the rows. */
    private static boolean isRemark(String[] row) {
        return row.length == 1 && row[0].contains(" ");
    }

    private void requireCells(String[] row, int least, long line) throws IOException {
        if (row.length < least || Arrays.stream(row).skip(headings.size()).anyMatch(cell -> !cell.isEmpty())) {
            throw new IOException("line " + line + " has " + row.length + " cells, and its header " + headings.size()
                    + ". It is damaged or cut off");
        }
    }

    private void takeUnits(String[] row, long line) throws IOException {
        if (!row[0].isEmpty()) {
            throw new IOException("line " + line + " should give the units of its metrics, and doesn't");
        }
        requireCells(row, headings.size(), line);
        for (int i = 0; i < headings.size(); i++) {
            rawFields.add(Field.of(
                    i < firstMetric ? "" : headings.get(i), row[i], names, row[i].isEmpty() ? numbers : withUnits));
        }
    }

    private void takeRaw(Launch launch, String[] row) throws IOException {
        for (int i = firstMetric; i < headings.size(); i++) {
            launch.add(rawFields.get(i), row[i]);
        }
        if (waiting.values().iterator().next().isSettled()
                && (waiting.size() == 1 || (numbers.isSettled() && withUnits.isSettled()))) {
            end();
        }
    }

    private void takeDetail(Launch launch, String[] row) throws IOException {
        String metric = cell(row, "Metric Name");
        if (metric.isEmpty()) {
            launch.addRule(cell(row, "Rule Name"), cell(row, "Rule Type"));
            return;
        }
        if ((long) waiting.size() * names.size() > MOST_VALUES) {
            throw new IOException("it has more than " + Units.count(MOST_VALUES)
                    + " values, which is all that this heap has room for. Raise -Xmx");
        }
        launch.add(
                fields.computeIfAbsent(
                        List.of(metric, cell(row, "Metric Unit")),
                        key -> Field.of(key.get(0), key.get(1), names, numbers)),
                cell(row, "Metric Value"));
    }

    private String cell(String[] row, String heading) {
        int place = places.getOrDefault(heading, row.length);
        return place < row.length ? row[place] : "";
    }

    void end() throws IOException {
        for (Launch launch : waiting.values().stream()
                .sorted(Comparator.comparingLong(each -> each.id))
                .toList()) {
            launches.add(launch, launch.metrics());
        }
        waiting.clear();
    }
}
