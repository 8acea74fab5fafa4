package io.warpgauge.internal.recording;

import io.warpgauge.internal.figures.ProgramNames;
import io.warpgauge.internal.figures.Synchronizations;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Makes a profile's data of events, and of the cuts that they lie among. */
final class Assembler {
    private final Gpu gpu;
    private final Origin origin;

    Assembler(Gpu gpu, Origin origin) {
        this.gpu = gpu;
        this.origin = origin;
    }

    /** The span is the time to cover, from which the harness's own is then left out. */
    ProfileData assemble(Intervals span, List<Cut> cuts, Map<RowKind, Table> tables) {
        Synchronizations.reconcile(tables);
        ProgramNames.shorten(tables);
        Map<Capability, String> missing = gpu.missing();
        Intervals.Builder harness = new Intervals.Builder();
        List<Loss> losses = new ArrayList<>();
        ClockFit clock = ClockFit.EXACT;
        for (Cut cut : cuts) {
            harness.add(cut.settledNanos(), cut.leftNanos);
            losses.addAll(cut.losses);
            cut.missing.forEach(missing::putIfAbsent);
            clock = clock.then(cut.clock);
        }
        // Work is never discarded for its times. Where they fall outside the window, the window takes them in.
        Intervals work = Intervals.of(ProfileData.workTables(tables));
        Intervals covered =
                work.isEmpty() || span.isEmpty() ? span : span.plus(Intervals.of(work.start(0), span.start(0)));
        Intervals window = covered.minus(harness.build()).plus(work);
        return new ProfileData(origin, gpu.collector().get().about().devices(), window, tables, missing, losses, clock);
    }
}
