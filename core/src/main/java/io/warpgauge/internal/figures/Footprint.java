package io.warpgauge.internal.figures;

import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Table;

/** Analysis makes an object of each event, and neither a failure nor a report may turn into running out of memory. */
public final class Footprint {
    public static final String TOO_LARGE =
            "The profile is too large to analyse here. Run warpgauge analyze on its file.";
    private static final long MOST_EVENTS = 500_000;
    /** Well over what an event takes, so that most of the heap stays the program's. */
    private static final long HEAP_BYTES_PER_EVENT = 4000;

    private Footprint() {}

    public static boolean allowsAnalysis(ProfileData data) {
        return data.tables().values().stream().mapToLong(Table::size).sum()
                <= Math.min(MOST_EVENTS, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_EVENT);
    }
}
