package io.warpgauge.internal.views;

import io.warpgauge.GpuProfile;
import io.warpgauge.Measured;
import io.warpgauge.event.GpuEvent;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.text.Units;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sums up where in Java some events came from. */
public final class CallSites {
    private CallSites() {}

    /** Returns, for example, ", 400 at Solver.step(Solver.java:88)", or nothing if no site is known. */
    public static String mostCommon(GpuProfile profile, Stream<? extends GpuEvent> events) {
        if (profile.data().table(RowKind.CALL_SITE).size() == 0) {
            return "";
        }
        Map<String, Long> counts = events.map(profile::callSite)
                .filter(Measured::isPresent)
                .collect(Collectors.groupingBy(Measured::get, TreeMap::new, Collectors.counting()));
        long total = counts.values().stream().mapToLong(Long::longValue).sum();
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(3)
                .filter(site ->
                        10 * site.getValue() >= total || site.getValue().equals(Collections.max(counts.values())))
                .map(site -> ", " + Units.count(site.getValue()) + " at " + withoutPackage(site.getKey()))
                .collect(Collectors.joining());
    }

    private static String withoutPackage(String site) {
        int method = site.lastIndexOf('.', site.indexOf('('));
        return site.substring(site.lastIndexOf('.', method - 1) + 1);
    }
}
