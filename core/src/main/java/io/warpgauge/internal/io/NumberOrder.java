package io.warpgauge.internal.io;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Orders names as people do, with rank2 before rank10. */
public final class NumberOrder {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

    private NumberOrder() {}

    public static List<Path> sorted(List<Path> paths) {
        Map<Path, String> padded = new HashMap<>();
        for (Path path : paths) {
            padded.put(path, withPaddedNumbers(path));
        }
        List<Path> sorted = new ArrayList<>(paths);
        sorted.sort((one, other) -> {
            int order = requireNonNull(padded.get(one)).compareTo(padded.get(other));
            return order != 0 ? order : one.compareTo(other);
        });
        return sorted;
    }

    private static String withPaddedNumbers(Path path) {
        return NUMBER.matcher(path.toString())
                .replaceAll(number -> "0".repeat(9 - number.group().length()) + number.group());
    }
}
