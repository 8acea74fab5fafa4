package io.warpgauge.internal.figures;

import java.util.List;

/** The choices that a failed lookup offers. */
public final class Candidates {
    private static final int MOST = 20;

    private Candidates() {}

    public static String list(String plural, List<String> names) {
        if (names.isEmpty()) {
            return "The profile has no " + plural + ".";
        }
        String more = names.size() > MOST ? "\n  and " + (names.size() - MOST) + " more" : "";
        return "The " + plural + " are:\n  " + String.join("\n  ", names.subList(0, Math.min(MOST, names.size())))
                + more;
    }
}
