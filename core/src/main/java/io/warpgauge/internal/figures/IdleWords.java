package io.warpgauge.internal.figures;

import io.warpgauge.analysis.IdleCause;

/** The words for a cause of idle time, which the summary and the page's list of gaps share. */
public final class IdleWords {
    private IdleWords() {}

    /** Returns words that follow an amount of time, such as "in launch latency". */
    public static String of(IdleCause cause) {
        return switch (cause) {
            case JVM_PAUSE -> "in JVM pauses";
            case FIRST_USE -> "in module loading or JIT";
            case BLOCKING_CALL -> "in blocking copies and syncs";
            case LATE_HOST -> "while host code ran between launches";
            case LAUNCH_LATENCY -> "in launch latency";
            case AFTER_LAST_WORK -> "in host code after the last work";
            case UNKNOWN -> "of unknown cause";
        };
    }
}
