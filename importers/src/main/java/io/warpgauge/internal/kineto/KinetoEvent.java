package io.warpgauge.internal.kineto;

import io.warpgauge.internal.chrome.JsonScanner;
import io.warpgauge.internal.store.Row;
import java.io.IOException;
import java.util.Arrays;

/** The fields of the event being read, which come in any order. One instance is filled again for each event. */
final class KinetoEvent {
    Category category = Category.KERNEL;
    String name = "";
    long startNanos;
    long nanos;
    long process;
    long thread;
    String groupName = "";
    String groupRanks = "";
    final long[] grid = new long[3];
    final long[] block = new long[3];
    long line;
    private final long[] numbers = new long[Argument.values().length];

    /** Whether any event so far had a category of Kineto's. */
    boolean sawKineto;

    boolean sawPhase;

    /** Reads the object, and returns whether a profile keeps the event. */
    boolean read(JsonScanner json) throws IOException {
        clear();
        json.enterObject();
        while (json.nextField()) {
            String key = json.key();
            switch (key) {
                case "ph", "cat", "name" -> {
                    if (!takeLabel(key, json.label())) {
                        json.skipFields();
                        return false;
                    }
                }
                case "ts" -> startNanos = json.microsAsNanos();
                case "dur" -> nanos = json.microsAsNanos();
                case "pid" -> process = json.number();
                case "tid" -> thread = threadId(json);
                case "args" -> {
                    if (category != Category.OPERATOR) {
                        readArguments(json);
                    }
                }
                default -> {}
            }
        }
        line = json.line();
        return category != Category.UNUSED;
    }

    long get(Argument argument) {
        return numbers[argument.slot()];
    }

    private void clear() {
        category = Category.UNUSED;
        name = groupName = groupRanks = "";
        startNanos = nanos = process = thread = Row.ABSENT;
        Arrays.fill(numbers, Row.ABSENT);
        Arrays.fill(grid, Row.ABSENT);
        Arrays.fill(block, Row.ABSENT);
    }

    /** Returns whether the event may still be one to keep. */
    private boolean takeLabel(String key, String label) {
        if (key.equals("ph")) {
            sawPhase = true;
            return label.equals("X");
        }
        if (key.equals("name")) {
            name = label;
            return true;
        }
        Category known = Category.of(label);
        sawKineto |= known != null;
        category = known == null ? Category.UNUSED : known;
        return category != Category.UNUSED;
    }

    /** A thread that has a name in place of a number still has to differ from other threads. */
    private static long threadId(JsonScanner json) throws IOException {
        long number = json.number();
        return number != Row.ABSENT || json.text().equals("any thread")
                ? number
                : json.text().hashCode();
    }

    private void readArguments(JsonScanner json) throws IOException {
        if (!json.enterObject()) {
            return;
        }
        while (json.nextField()) {
            String key = json.key();
            Argument argument = Argument.of(key);
            if (argument != null) {
                numbers[argument.slot()] = json.number();
                continue;
            }
            switch (key) {
                case "grid", "block" -> readDimensions(json, key.equals("grid") ? grid : block);
                case "Process Group Name" -> groupName = json.text();
                case "Process Group Ranks" -> groupRanks = json.text();
                default -> {}
            }
        }
    }

    private static void readDimensions(JsonScanner json, long[] into) throws IOException {
        if (json.enterList()) {
            for (int i = 0; json.nextItem(); i++) {
                if (i < into.length) {
                    into[i] = json.number();
                }
            }
        }
    }
}
