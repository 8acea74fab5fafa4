package io.warpgauge.internal.figures;

import io.warpgauge.Bandwidth;
import io.warpgauge.Measured;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Table;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** Bytes over time. */
public final class Rates {
    private static final String NO_TIME = "the work has no recorded duration to divide by";

    private Rates() {}

    public static Measured<Bandwidth> bandwidth(double bytes, long nanos) {
        return nanos <= 0 ? Measured.absent(NO_TIME) : Measured.of(Bandwidth.bytesPerSecond(bytes * 1e9 / nanos));
    }

    /** Returns the bytes as a share of what the rows' devices could have moved in the rows' time. */
    public static Measured<Double> percentOfPeak(double bytes, ProfileData data, Table table, int[] rows) {
        if (!data.has(Capability.TIMING)) {
            return Measured.absent(data.require(Capability.TIMING).reason());
        }
        Map<Integer, Long> nanosByDevice = new TreeMap<>();
        Arrays.stream(rows)
                .filter(table::isTimed)
                .forEach(row -> nanosByDevice.merge(table.device(row), table.nanos(row), Long::sum));
        double possibleBytes = 0;
        for (Map.Entry<Integer, Long> device : nanosByDevice.entrySet()) {
            Measured<Double> peak = data.device(device.getKey()).peakBytesPerSecond();
            if (!peak.isPresent()) {
                return peak;
            }
            possibleBytes += peak.get() * device.getValue() / 1e9;
        }
        return possibleBytes <= 0 ? Measured.absent(NO_TIME) : Measured.of(100 * bytes / possibleBytes);
    }
}
