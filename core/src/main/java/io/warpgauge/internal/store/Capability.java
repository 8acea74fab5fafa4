package io.warpgauge.internal.store;

/** Something that a recording may lack altogether. The keys are part of the file format. */
public enum Capability {
    /** Without this, nothing was recorded. */
    DEVICE_WORK("deviceWork"),
    API_CALLS("apiCalls"),
    SYNCHRONIZATIONS("synchronizations"),
    ALLOCATIONS("allocations"),
    FIRST_USE("firstUse"),
    TELEMETRY("telemetry"),
    /** Hardware counters distort times, or erase them. */
    TIMING("timing"),
    /** When each launch ran. Without it, launches have their durations, and are laid end to end. */
    TIMELINE("timeline"),
    /** Copies, memsets and graphs' launches. */
    TRANSFERS("transfers"),
    /** It is missing only where counters were asked for and refused. */
    COUNTERS("counters"),
    JVM_PAUSES("jvmPauses"),
    /** The pages that managed memory moves. It is missing only where such memory was in use. */
    MIGRATIONS("migrations"),
    /** What memory pools hand out, unless a gauge tells it. It is missing only where a library that has a pool was loaded. */
    POOLS("pools");

    private final String key;

    Capability(String key) {
        this.key = key;
    }

    public String key() {
        return key;
    }
}
