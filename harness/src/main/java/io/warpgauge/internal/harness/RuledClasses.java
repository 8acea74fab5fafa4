package io.warpgauge.internal.harness;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The JUnit 4 classes in which Warpgauge's rule has run. */
public final class RuledClasses {
    private static final Map<String, Boolean> RECORDS = new ConcurrentHashMap<>();

    private RuledClasses() {}

    public static void add(Class<?> type, boolean records) {
        RECORDS.merge(type.getName(), records, Boolean::logicalOr);
    }

    public static boolean has(String className, boolean mustRecord) {
        Boolean records = RECORDS.get(className);
        return records != null && (records || !mustRecord);
    }
}
