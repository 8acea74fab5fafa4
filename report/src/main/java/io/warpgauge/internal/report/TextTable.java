package io.warpgauge.internal.report;

import io.warpgauge.Measured;
import io.warpgauge.internal.text.Printable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Columns of text. The first is aligned to the left, and the rest, which hold figures, to the right. */
public final class TextTable {

    private final List<List<String>> rows = new ArrayList<>();

    public TextTable(String... headings) {
        rows.add(List.of(headings));
    }

    /** Returns a row for each item, without the columns in which every figure is absent. */
    public static <T> TextTable ofPresent(List<T> items, Map<String, Function<T, Measured<String>>> columns) {
        Map<String, List<Measured<String>>> cells = new LinkedHashMap<>();
        columns.forEach((heading, figure) ->
                cells.put(heading, items.stream().map(figure).toList()));
        cells.values().removeIf(column -> column.stream().noneMatch(Measured::isPresent));
        TextTable table = new TextTable(cells.keySet().toArray(String[]::new));
        IntStream.range(0, items.size())
                .forEach(row -> table.add(cells.values().stream()
                        .map(column -> column.get(row).orElse("-"))
                        .toArray(String[]::new)));
        return table;
    }

    public void add(String... cells) {
        rows.add(Arrays.stream(cells).map(Printable::of).toList());
    }

    public List<String> lines() {
        int[] widths = IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        return rows.stream().map(row -> line(row, widths)).toList();
    }

    private static String line(List<String> cells, int[] widths) {
        StringJoiner line = new StringJoiner("  ");
        for (int column = 0; column < widths.length; column++) {
            String padding = " ".repeat(widths[column] - cells.get(column).length());
            line.add(column == 0 ? cells.get(column) + padding : padding + cells.get(column));
        }
        return line.toString().stripTrailing();
    }
}
