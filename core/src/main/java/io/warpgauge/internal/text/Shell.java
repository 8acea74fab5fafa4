package io.warpgauge.internal.text;

/** Words for commands that users are told to run. */
public final class Shell {
    private Shell() {}

    public static String quoted(Object word) {
        String text = word.toString();
        return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
