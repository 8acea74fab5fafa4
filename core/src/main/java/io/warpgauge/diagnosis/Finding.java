package io.warpgauge.diagnosis;

/** A fault in a kernel that its counters show. */
public final class Finding {
    /** What is wrong. */
    public enum Kind {
        /** Global accesses touch more 32-byte sectors than their width needs. */
        UNCOALESCED_ACCESS,
        /** A tenth or more of the shared-memory loads, or of the stores, wait for a bank. */
        BANK_CONFLICTS,
        /** Fewer than 24 of a warp's 32 threads take part in the mean instruction. */
        DIVERGENCE,
        /** FP64 is above 15% of its peak, while FP32 is below 60% of its own. */
        DOUBLE_PRECISION,
        /** More than a tenth of the instructions load or store local memory, or more than 1% do and they outnumber the global accesses. */
        LOCAL_MEMORY,
        /** The grid has fewer than two blocks for each SM. */
        SMALL_GRID,
        /** The grid has fewer than five waves, and the last leaves much of the GPU empty. */
        PARTIAL_WAVE,
        /** Theoretical occupancy is under 80%, or achieved occupancy is more than 10 points under it. */
        LOW_OCCUPANCY,
        /** One cause has over 30% of the warps' cycles, while the schedulers often have nothing to issue. */
        STALL
    }

    private final Kind kind;
    private final String evidence;
    private final String fix;
    /** A rough share of the time that it may cost, which is good only for ranking. */
    final double weight;

    Finding(Kind kind, double weight, String evidence, String fix) {
        this.kind = kind;
        this.weight = weight;
        this.evidence = evidence;
        this.fix = fix;
    }

    /** Returns what is wrong. */
    public Kind kind() {
        return kind;
    }

    /** Returns the figures that show it, as a sentence without its full stop. */
    public String evidence() {
        return evidence;
    }

    /** Returns what to do, as a sentence. */
    public String fix() {
        return fix;
    }

    @Override
    public String toString() {
        return evidence + ". " + fix;
    }
}
