package io.warpgauge.internal.text;

import java.util.regex.Pattern;

/** Names come from programs and files, and must steer neither a terminal nor a CI server that reads its log for commands. */
public final class Printable {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

    /** GitHub's commands begin a line, and its older ones, Azure's and TeamCity's may be anywhere in it. */
    private static final Pattern COMMAND =
            Pattern.compile("(?<=^\\s{0,99}:)(?=:[\\w-]+( .*)?::)|(?<=#)(?=#(vso|teamcity)?\\[)");

    private Printable() {}

    /** Returns the text as one line that is only text. */
    public static String of(Object text) {
        return COMMAND.matcher(CONTROL.matcher(text.toString()).replaceAll(" ")).replaceAll(" ");
    }
}
