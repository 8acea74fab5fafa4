package io.warpgauge.internal.figures;

import io.warpgauge.internal.text.Printable;
import java.util.List;
import java.util.stream.Collectors;

/** The choices that a failed lookup offers. */
public final class Candidates {
    private static final int MOST = 20;

    private Candidates() {}

    public static String list(String plural, List<String> names) {
        if (names.isEmpty()) {
            return "The profile has no " + plural + ".";
        }
        String more = names.size() > MOST ? "\n  and " + (names.size() - MOST) + " more" : "";
        return "The " + plural + " are:\n  "
                + names.stream().limit(MOST).map(Printable::of).collect(Collectors.joining("\n  ")) + more;
    }
}
