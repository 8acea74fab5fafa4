package io.warpgauge.internal.figures;

import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.StableHash;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Tells apart OpenCL kernels that have one name in several programs. The recorder names each as in {@code scale<program
 * 1a2b3c.4d5e6f>}, with digests of its program's build options and of its text. A profile then keeps only as much of that as
 * it needs, so that editing a program, or loading it from a cache of binaries, renames only the kernels that have namesakes.
 */
public final class ProgramNames {
    private static final String OPENING = "<program ";
    private static final int DIGITS = 6;
    private static final Pattern RECORDED = Pattern.compile("((\\w+)<program \\p{XDigit}{6})\\.(\\p{XDigit}{6})>");

    /** Aparapi calls every kernel this, so the name alone says nothing even where a profile has only one. */
    private static final String ANONYMOUS = "run";

    /** These differ between machines, and say nothing of the kernel. */
    private static final Pattern INCLUDE_PATHS = Pattern.compile("(^|\\s)-I\\s*(\"[^\"]*\"|\\S+)");

    private ProgramNames() {}

    /** Returns the name that a recorder gives a kernel. The text is the program's, or anything that stands for it. */
    public static String recorded(String function, String options, String text) {
        return function + OPENING
                + StableHash.of(INCLUDE_PATHS.matcher(options).replaceAll("").strip(), DIGITS) + "."
                + StableHash.of(text, DIGITS) + ">";
    }

    /** Returns a kernel's name without its program. */
    public static String functionOf(String name) {
        int at = name.indexOf(OPENING);
        return at < 0 ? name : name.substring(0, at);
    }

    /** Returns the shortest form of each recorded name that still tells it from these others. Other names have no entry. */
    public static Map<String, String> shortened(Collection<String> names) {
        List<Matcher> recorded = names.stream()
                .filter(name -> name.contains(OPENING))
                .map(RECORDED::matcher)
                .filter(Matcher::matches)
                .toList();
        Map<String, Integer> uses = new HashMap<>();
        for (Matcher name : recorded) {
            uses.merge(name.group(1), 1, Integer::sum);
            uses.merge(name.group(2), 1, Integer::sum);
        }
        Map<String, String> shortest = new HashMap<>();
        for (Matcher name : recorded) {
            boolean needsText = name.group(2).equals(ANONYMOUS) || uses.getOrDefault(name.group(1), 0) > 1;
            shortest.put(
                    name.group(),
                    needsText
                            ? name.group(1) + name.group(3) + ">"
                            : uses.getOrDefault(name.group(2), 0) > 1 ? name.group(1) + ">" : name.group(2));
        }
        return shortest;
    }

    /** Replaces the table of kernels with one whose names are shortened. */
    public static void shorten(Map<RowKind, Table> tables) {
        Table kernels = tables.get(RowKind.KERNEL);
        Map<String, String> shortest = kernels == null ? Map.of() : shortened(kernels.names());
        if (kernels != null && !shortest.isEmpty()) {
            Table renamed = new Table(RowKind.KERNEL);
            Row row = new Row();
            kernels.rows()
                    .forEach(each ->
                            renamed.add(kernels.load(each, row).name(shortest.getOrDefault(row.name(), row.name()))));
            tables.put(RowKind.KERNEL, renamed);
        }
    }

    /**
     * Returns the new name of each old kernel whose program was edited: it is the only one of its function that went, and
     * only one came.
     */
    public static Map<String, String> edited(Set<String> old, Set<String> now) {
        Map<String, List<String>> came = byFunction(now, old);
        Map<String, String> edited = new HashMap<>();
        byFunction(old, now).forEach((function, went) -> {
            List<String> successors = came.getOrDefault(function, List.of());
            if (went.size() == 1 && successors.size() == 1) {
                edited.put(went.get(0), successors.get(0));
            }
        });
        return edited;
    }

    private static Map<String, List<String>> byFunction(Set<String> names, Set<String> without) {
        return names.stream()
                .filter(name -> !without.contains(name))
                .collect(Collectors.groupingBy(ProgramNames::functionOf));
    }
}
