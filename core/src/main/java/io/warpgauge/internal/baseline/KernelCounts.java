package io.warpgauge.internal.baseline;

import io.warpgauge.internal.counters.CountedLaunches;
import io.warpgauge.internal.counters.Readings;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The hardware counters of a run's kernels, by name. Sums are for one repeat, one launch under JMH, or else the whole run.
 *
 * @param whyNone why a kernel may have none, if that is known. It isn't stored.
 */
public record KernelCounts(Map<String, Readings> byKernel, String whyNone) {
    public static final KernelCounts NONE = new KernelCounts(Map.of(), "");

    /** A kernel has counts only if they cover all its launches in a repeat, and every repeat has as many. */
    static KernelCounts of(ProfileData data, RepeatIndex repeats, List<Baseline.Kernel> summed) {
        Map<String, Readings> byKernel = new TreeMap<>();
        String whyNone = data.require(Capability.COUNTERS).reason();
        if (data.table(RowKind.COUNTER).size() > 0) {
            Table kernels = data.table(RowKind.KERNEL);
            CountedLaunches counted = new CountedLaunches(data);
            Map<String, Baseline.Count> launches = summed.stream()
                    .collect(Collectors.toMap(Baseline.Kernel::name, Baseline.Kernel::launches, Baseline.Count::plus));
            repeats.counted(kernels)
                    .boxed()
                    .collect(Collectors.groupingBy(kernels::name))
                    .forEach((name, rows) -> {
                        Readings readings = counted.readings(
                                rows.stream().mapToInt(row -> row).toArray());
                        Baseline.Count often = launches.getOrDefault(name, Baseline.Count.exactly(rows.size()));
                        if (!readings.values().isEmpty()
                                && often.spread() == 0
                                && readings.launches() == Math.round(often.mean())) {
                            byKernel.put(name, readings);
                        }
                    });
            whyNone = whyNone.isEmpty() ? "its counters lack them, or don't cover all its launches" : whyNone;
        }
        return new KernelCounts(byKernel, whyNone);
    }
}
