package io.warpgauge.internal.text;

import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Warnings on standard error. Each text is printed once in a JVM. */
public final class Warnings {
    private static final Set<String> PRINTED = ConcurrentHashMap.newKeySet();

    private Warnings() {}

    /** Warns of a file in the output folder that can't be written, which fails no test. */
    public static void ofOutput(IOException failure) {
        once(failure.getMessage() + ". Set warpgauge.outputDir to a folder that can be written.");
    }

    public static void once(String text) {
        if (PRINTED.add(text)) {
            System.err.println("[warpgauge] WARNING: " + Printable.of(text));
        }
    }
}
