package io.warpgauge.replay;

/** What a callback needs to have been replayed before an event. Each level includes those above it. */
public enum Dependence {
    /** Nothing: events may come in any order, on several threads at once. */
    NONE,
    /** Each process's events come in order, one at a time. Processes may run at once. */
    WITHIN_PROCESS,
    /** Also, a send comes before its receive or, backward, after it. */
    ACROSS_PROCESSES,
    /** All events come in the trace's order, on the calling thread. */
    FULL
}
