package io.warpgauge.internal;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.regex.Pattern;

/** Orders names as people do, with rank2 before rank10. */
public final class NumberOrder {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

    public static final Comparator<Path> OF_PATHS =
            Comparator.comparing(NumberOrder::withPaddedNumbers).thenComparing(Comparator.naturalOrder());

    private NumberOrder() {}

    private static String withPaddedNumbers(Path path) {
        return NUMBER.matcher(path.toString())
                .replaceAll(number -> "0".repeat(9 - number.group().length()) + number.group());
    }
}
