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
        return this == ALLOCATIONS || this == LEAKED || this == PEAK || this == PINNED_PEAK || this == POOL_PEAK;
    }
}
