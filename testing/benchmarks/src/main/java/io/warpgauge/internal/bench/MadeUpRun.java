package io.warpgauge.internal.bench;

import io.warpgauge.CopyDirection;
import io.warpgauge.LaunchShape;
import io.warpgauge.event.MemoryKind;
import io.warpgauge.event.PauseEvent;
import io.warpgauge.internal.figures.CudaCalls;
import io.warpgauge.internal.figures.Synchronizations;
import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.store.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A profile of training steps, with something for each analysis to find. */
final class MadeUpRun {
    private static final LaunchShape SHAPE =
            LaunchShape.ofBlock(256).withRegistersPerThread(128).withGrid(4000, 1, 1);

    private final List<Row> rows = new ArrayList<>();
    private final Random random;
    private long now;
    private long deviceReady;
    private long correlation;

    private MadeUpRun(int seed) {
        random = new Random(seed);
    }

    static ProfileData of(int events, int seed) {
        MadeUpRun run = new MadeUpRun(seed);
        while (run.rows.size() < events) {
            run.step();
        }
        RowStore store = new RowStore();
        run.rows.forEach(store::accept);
        Map<RowKind, Table> tables = store.take();
        Synchronizations.reconcile(tables);
        DeviceFacts device = new DeviceFacts(
                0,
                "Made-up GPU",
                "",
                Map.of(DeviceFact.COMPUTE_MAJOR, 9L, DeviceFact.COMPUTE_MINOR, 0L, DeviceFact.SM_COUNT, 132L));
        return new ProfileData(
                new Origin("made up", Origin.LIVE, false, 0, Map.of("detail", "full")),
                List.of(device),
                Intervals.of(0, run.now),
                tables,
                Map.of(),
                List.of(),
                ClockFit.EXACT);
    }

    private void step() {
        long start = now;
        work("cuMemcpyHtoDAsync", RowKind.COPY)
                .set(Column.BYTES, 1 << 20)
                .set(Column.DIRECTION, CopyDirection.HOST_TO_DEVICE)
                .set(Column.SOURCE, MemoryKind.PAGEABLE);
        for (int kernel = 0; kernel < 20; kernel++) {
            work("cuLaunchKernel", RowKind.KERNEL)
                    .name(kernel == 19 ? "ncclKernel_Broadcast" : "void layer<" + kernel + ">(float*)")
                    .shape(SHAPE);
        }
        call("cuCtxSynchronize", Math.max(0, deviceReady - now) + 2000);
        next(RowKind.RANGE).name("step").span(start, now);
        next(RowKind.PAUSE).set(Column.PAUSE, PauseEvent.Kind.GC).span(now, now + 50_000);
        now += 60_000;
    }

    private Row work(String function, RowKind kind) {
        call(function, 5000 + random.nextInt(30_000));
        long start = Math.max(now, deviceReady) + 1000;
        deviceReady = start + 20_000 + random.nextInt(2000);
        return next(kind)
                .span(start, deviceReady)
                .set(Column.DEVICE, 0)
                .set(Column.CONTEXT, 1)
                .set(Column.STREAM, 7)
                .set(Column.CORRELATION, correlation);
    }

    private void call(String function, long nanos) {
        CudaCalls.named(next(RowKind.API_CALL), function)
                .span(now, now + nanos)
                .set(Column.THREAD, 1)
                .set(Column.CORRELATION, ++correlation);
        now += nanos + 500;
    }

    private Row next(RowKind kind) {
        Row row = new Row().reset(kind);
        rows.add(row);
        return row;
    }
}
