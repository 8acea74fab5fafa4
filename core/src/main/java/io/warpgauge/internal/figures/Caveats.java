package io.warpgauge.internal.figures;

import io.warpgauge.internal.sensors.Sensors;
import io.warpgauge.internal.sensors.WindowSums;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import io.warpgauge.telemetry.SensorStats;
import io.warpgauge.telemetry.ThrottleReason;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a reader of a profile's figures must know. */
public final class Caveats {
    private Caveats() {}

    public static List<String> of(ProfileData data) {
        List<String> caveats = new ArrayList<>();
        if (!data.has(Capability.DEVICE_WORK)) {
            caveats.add("nothing was recorded: "
                    + data.require(Capability.DEVICE_WORK).reason());
        }
        data.losses().forEach(loss -> caveats.add(loss.describe()));
        long unfinished = DeviceWork.unfinished(data);
        boolean imported = !data.origin().source().equals(Origin.LIVE);
        long timeless = imported && unfinished > 0 ? timeless(data.workTables()) : 0;
        if (timeless > 0) {
            caveats.add(Units.count(timeless, "record has", "records have")
                    + " no times, so the work is counted but adds to no time");
        }
        if (unfinished > timeless) {
            caveats.add(unfinished(unfinished - timeless));
        }
        long calls = imported ? timeless(List.of(data.table(RowKind.API_CALL))) : 0;
        if (calls > 0) {
            caveats.add(Units.count(calls, "call has", "calls have") + " no times, so some waits may go unexplained");
        }
        Optional.ofNullable(data.origin().environment().get(Origin.NOTE)).ifPresent(caveats::add);
        if (data.origin().environment().containsKey(Origin.SLICE)
                && MemoryUse.leakedBytes(data).orElse(0L) > 0) {
            caveats.add("the recording ended at a set time, so memory that was not freed may still have been in use");
        }
        if (!data.clock().isSound()) {
            caveats.add(data.clock().describe());
        }
        wholeGraphs(data).ifPresent(caveats::add);
        unseenCopies(data).ifPresent(caveats::add);
        caveats.addAll(conditions(data));
        return List.copyOf(caveats);
    }

    private static long timeless(List<Table> tables) {
        return tables.stream()
                .mapToLong(table -> table.rows()
                        .filter(row -> !table.has(row, Column.START))
                        .count())
                .sum();
    }

    public static Optional<String> wholeGraphs(ProfileData data) {
        int graphs = data.table(RowKind.GRAPH).size();
        return graphs == 0
                ? Optional.empty()
                : Optional.of("the kernels and copies inside " + Units.count(graphs, "graph launch", "graph launches")
                        + " aren't in the recording. Record with nsys profile --cuda-graph-trace=node");
    }

    /** Returns why data may have moved between the host and a device with no copy to show for it. */
    public static Optional<String> unseenCopies(ProfileData data) {
        return Optional.ofNullable(data.missing().get(Capability.MIGRATIONS));
    }

    /** Returns what else may have slowed the devices that did work. */
    public static List<String> conditions(ProfileData data) {
        List<String> conditions = new ArrayList<>();
        for (int device : data.table(RowKind.SAMPLE).size() == 0 ? List.<Integer>of() : DeviceWork.deviceIds(data)) {
            conditions.addAll(conditions(WindowSums.of(data, device)));
        }
        return conditions;
    }

    public static List<String> conditions(SensorStats sensors) {
        List<String> conditions = new ArrayList<>();
        Set<ThrottleReason> reasons = sensors.throttleReasons().orElse(Set.of());
        if (!reasons.isEmpty()) {
            conditions.add("device " + sensors.deviceId() + " was throttled (" + Sensors.describe(reasons)
                    + "), which slows its work");
        }
        // Process ids can be the host's or a container's, so this one can't be picked out. It is taken to be among
        // them.
        long others = sensors.peakProcessCount().orElse(0L) - 1;
        if (others > 0) {
            conditions.add(Units.count(others, "other process was", "other processes were") + " using device "
                    + sensors.deviceId() + ", which can slow its work");
        }
        return conditions;
    }

    public static String unfinished(long records) {
        return Units.count(records, "record is", "records are") + " unfinished, with no duration";
    }
}
