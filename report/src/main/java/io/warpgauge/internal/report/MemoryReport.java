package io.warpgauge.internal.report;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.figures.MemoryUse;
import io.warpgauge.internal.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The memory table, and what pools' gauges showed. */
public final class MemoryReport {
    private MemoryReport() {}

    public static List<String> of(GpuProfile profile) {
        List<String> lines = new ArrayList<>(buffers(profile));
        lines.add("Peak allocated: " + profile.peakAllocatedBytes().map(Units::bytes));
        lines.add("Not freed: " + profile.leakedBytes().map(Units::bytes));
        lines.addAll(pools(profile));
        return lines;
    }

    public static List<String> buffers(GpuProfile profile) {
        Map<String, Long> buffers = profile.buffers();
        if (buffers.isEmpty()) {
            return List.of();
        }
        long total = buffers.values().stream().mapToLong(Long::longValue).sum();
        TextTable table = new TextTable("Buffer", "Bytes", "Share");
        buffers.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .forEachOrdered(buffer -> table.add(
                        buffer.getKey(),
                        Units.count(buffer.getValue()),
                        Units.percent(100.0 * buffer.getValue() / Math.max(1, total))));
        table.add("in all", Units.count(total), "");
        return table.lines();
    }

    public static List<String> pools(GpuProfile profile) {
        return MemoryUse.pools(profile.data()).orElse(List.of()).stream()
                .map(pool -> "Pool \"" + pool.name() + "\": " + Units.bytes(pool.leakedBytes()) + " not returned, and "
                        + Units.bytes(pool.peakBytes()) + " at the highest reading.")
                .toList();
    }
}
