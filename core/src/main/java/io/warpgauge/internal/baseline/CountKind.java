package io.warpgauge.internal.baseline;

import java.util.Arrays;
import java.util.Optional;

/**
 * The counts that a recording, or a baseline of an earlier format, may lack altogether. So they are there even at zero, and are
 * compared only among the runs that have them. Any other count that is absent is zero. The labels are part of the file format.
 */
public enum CountKind {
    SYNCHRONIZATIONS("synchronisations"),
    ALLOCATIONS("allocations"),
    LEAKED("leaked bytes"),
    PEAK("peak allocated bytes"),
    /** The highest level that any run of the same work would have read from the gauges. */
    POOL_PEAK("peak bytes in memory pools"),
    /** The highest that this run happened to read, which a later run's peak is held to. */
    POOL_HIGHEST("highest reading of memory pools"),
    PINNED_PEAK("peak pinned bytes"),
    // Of a test that repeats, with its first calls, warm-ups and set-ups.
    TEST_PEAK("peak allocated bytes of the whole test"),
    TEST_PINNED_PEAK("peak pinned bytes of the whole test"),
    TEST_LEAKED("leaked bytes of the whole test"),
    TEST_POOL_PEAK("peak bytes in memory pools in the whole test"),
    TEST_POOL_HIGHEST("highest reading of memory pools in the whole test"),
    /** Where there are any, the whole test's memory depends on how many repeats it made. */
    GROWTH("bytes leaked by a repeat together with its set-up"),

    MEMSET_BYTES("bytes set by memsets"),
    /** It stands in for the kernels' times on a CPU. */
    WORK_ITEMS("work-items"),
    JMH_LAUNCHES("launches"),
    JMH_BYTES("copied bytes"),
    BLOCKING_COPIES("blocking copies"),
    PAGEABLE_BYTES("bytes copied to or from pageable memory"),
    BLOCKING_MEMSETS("blocking memsets"),
    PLAIN_ALLOCATIONS("allocations that are not stream-ordered"),
    LAUNCH_CALLS("calls that launch a kernel or a graph"),
    /** Each operation has a count of its own too, whose label ends with this one. */
    NODES_ON_CPU("nodes on the CPU");

    private final String label;

    CountKind(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    public static Optional<CountKind> labelled(String label) {
        return Arrays.stream(values())
                .filter(kind -> kind == NODES_ON_CPU ? label.endsWith(kind.label) : label.equals(kind.label))
                .findFirst();
    }

    /** Returns whether no gain in time makes up for more of it. */
    public boolean isMemory() {
        return this == ALLOCATIONS
                || this == LEAKED
                || this == PEAK
                || this == PINNED_PEAK
                || this == POOL_PEAK
                || this == GROWTH
                || isOfTheWholeTest();
    }

    public boolean isOfTheWholeTest() {
        return compareTo(TEST_PEAK) >= 0 && compareTo(TEST_POOL_HIGHEST) <= 0;
    }

    /** Returns the count that a later run's is held to. A pool's peak that only one run happened to read is no change. */
    public CountKind limit() {
        return this == POOL_PEAK ? POOL_HIGHEST : this == TEST_POOL_PEAK ? TEST_POOL_HIGHEST : this;
    }
}
