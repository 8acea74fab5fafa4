package io.warpgauge.internal.text;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Warnings on standard error. Each text is printed once in a JVM. */
public final class Warnings {
    private static final Set<String> PRINTED = ConcurrentHashMap.newKeySet();

    private Warnings() {}

    public static void once(String text) {
        if (PRINTED.add(text)) {
            System.err.println("[warpgauge] WARNING: " + text);
        }
    }
}
