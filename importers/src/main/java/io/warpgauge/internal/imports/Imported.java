package io.warpgauge.internal.imports;

import static java.util.Objects.requireNonNull;

import io.warpgauge.LaunchShape;
import io.warpgauge.internal.figures.CopyNodes;
import io.warpgauge.internal.figures.SharedMemory;
import io.warpgauge.internal.figures.Synchronizations;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a profile of another tool's events. Its window runs from the first start to the last end of device work. */
public final class Imported {
    private Imported() {}

    /**
     * Returns the profile.
     *
     * @param stated the losses that the recording itself tells of
     * @param failedCalls the correlation ids of calls that returned an error
     * @param howToRecord the cure for a recording with no device work
     * @param timeFields what the format calls an event's times
     */
    public static ProfileData profile(
            Origin origin,
            List<DeviceFacts> devices,
            Map<RowKind, Table> tables,
            Map<Capability, String> lacking,
            List<Loss> stated,
            Set<Long> failedCalls,
            String howToRecord,
            String timeFields)
            throws IOException {
        ZeroTimes.erase(tables);
        long lostKernels = LostKernels.count(tables, failedCalls);
        CopyNodes.reclassify(tables);
        List<Table> workTables = ProfileData.workTables(tables);
        if (workTables.isEmpty() && lostKernels > 0) {
            throw new IOException("launches were recorded but their kernels weren't. The profiler lost them, as when "
                    + (requireNonNull(tables.get(RowKind.API_CALL)).names().stream()
                                    .anyMatch(name -> name.startsWith("cu"))
                            ? "its CUPTI"
                            : "its tracing library")
                    + " doesn't suit the driver or another tool holds it. Look in its log, and record again");
        }
        if (workTables.isEmpty()) {
            throw new IOException("it has no kernel, copy or memset. " + howToRecord);
        }
        Intervals work = Intervals.of(workTables);
        if (work.isEmpty()) {
            throw new IOException("none of its GPU events has a valid " + timeFields);
        }
        if (work.lastEnd() - work.start(0) < 0) {
            throw new IOException("its GPU events span more than 292 years");
        }
        Map<Capability, String> missing = new HashMap<>(lacking);
        if (!tables.containsKey(RowKind.API_CALL)) {
            missing.put(Capability.API_CALLS, "the trace has no API calls");
            missing.put(Capability.SYNCHRONIZATIONS, "the trace has no API calls");
        }
        List<Loss> losses = new ArrayList<>(stated);
        if (lostKernels > 0) {
            losses.add(new Loss(lostKernels, Units.count(lostKernels, "launch has", "launches have") + " no kernel"));
        }
        Synchronizations.reconcile(tables);
        return new ProfileData(
                origin,
                devices,
                Intervals.of(work.start(0), work.lastEnd()),
                tables,
                missing,
                losses,
                Overruns.of(workTables));
    }

    /** Returns the end of an event, which is absent if its start is, or if its duration is absent or impossible. */
    public static long end(long startNanos, long nanos) {
        return startNanos != Row.ABSENT && nanos >= 0 && startNanos + nanos >= startNanos
                ? startNanos + nanos
                : Row.ABSENT;
    }

    /** Returns null for a launch with a number that is absent or impossible. */
    public static @Nullable LaunchShape shape(
            long[] grid, long[] block, long registers, long staticShared, long dynamicShared, boolean optIn) {
        try {
            return LaunchShape.ofBlock(Math.toIntExact(block[0]), Math.toIntExact(block[1]), Math.toIntExact(block[2]))
                    .withGrid(Math.toIntExact(grid[0]), Math.toIntExact(grid[1]), Math.toIntExact(grid[2]))
                    .withRegistersPerThread(Math.toIntExact(registers))
                    .withSharedBytes(Math.toIntExact(staticShared), Math.toIntExact(dynamicShared))
                    .withSharedMemoryOptIn(optIn || SharedMemory.impliesOptIn(staticShared + dynamicShared));
        } catch (IllegalArgumentException | ArithmeticException impossibleShape) {
            return null;
        }
    }
}
