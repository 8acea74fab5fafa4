package io.warpgauge.internal.cuda.decode;

import static java.util.Objects.requireNonNull;

import io.warpgauge.LaunchShape;
import io.warpgauge.internal.analysis.SharedMemory;
import io.warpgauge.internal.cuda.decode.Codes.CacheConfig;
import io.warpgauge.internal.cuda.decode.Codes.SharedLimit;
import io.warpgauge.internal.cuda.decode.Layouts.Kernel;
import io.warpgauge.internal.store.Batch;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Memo;
import io.warpgauge.internal.store.RowKind;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the records of kernels, which are most of any buffer, a field at a time. */
final class KernelRecords {
    private static final int MOST_CACHED = 1 << 14;
    private static final int NO_CARVEOUT = -1;

    private final RecordMemory memory;
    private final Cursor record;
    private final Map<String, String> demangled = new HashMap<>();
    private final Memo<String> names = new Memo<>(2);
    private final Memo<LaunchShape> shapes = new Memo<>(5);

    KernelRecords(RecordMemory memory, Cursor record) {
        this.memory = memory;
        this.record = record;
    }

    /** Reads the records at the first so many offsets. Each must reach {@code Kernel.GRAPH}. */
    Batch read(int[] offsets, int[] sizes, int count) {
        Batch batch = new Batch(RowKind.KERNEL, count);
        record.spans(offsets, Kernel.START, Kernel.END, batch);
        record.getAll(offsets, Kernel.DEVICE, batch.column(Column.DEVICE));
        record.getAll(offsets, Kernel.CONTEXT, batch.column(Column.CONTEXT));
        record.getAll(offsets, Kernel.STREAM, batch.column(Column.STREAM));
        record.getAll(offsets, Kernel.CORRELATION, batch.column(Column.CORRELATION));
        long[] graphs = batch.column(Column.GRAPH);
        long[] clusters = batch.column(Column.ACTIVE_CLUSTERS);
        for (int i = 0; i < count; i++) {
            record.moveTo(offsets[i], sizes[i]);
            graphs[i] = record.unlessZero(Kernel.GRAPH);
            clusters[i] = record.unlessZero(Kernel.ACTIVE_CLUSTERS);
            batch.names[i] = name();
            batch.shapes[i] = shape();
        }
        return batch;
    }

    /** A name's address holds only within one buffer. */
    private String name() {
        names.key[0] = record.get(Kernel.NAME);
        names.key[1] = record.bufferNumber();
        String known = names.find();
        return known != null ? known : requireNonNull(names.keep(readName()));
    }

    private String readName() {
        if (demangled.size() > MOST_CACHED) {
            demangled.clear();
        }
        String name = record.text(Kernel.NAME);
        return name.isEmpty() ? "(unnamed)" : demangled.computeIfAbsent(name, memory::demangle);
    }

    private @Nullable LaunchShape shape() {
        long[] key = shapes.key;
        key[0] = record.eightBytesFrom(Kernel.GRID_X);
        key[1] = record.eightBytesFrom(Kernel.GRID_Z);
        key[2] = record.eightBytesFrom(Kernel.BLOCK_Y);
        key[3] = record.eightBytesFrom(Kernel.STATIC_SHARED);
        key[4] =
                record.get(Kernel.SHARED_LIMIT) << 32 | record.get(Kernel.REGISTERS) << 16 | (carveoutPercent() & 0xFF);
        LaunchShape known = shapes.find();
        return known != null ? known : shapes.keep(readShape());
    }

    private int carveoutPercent() {
        if (record.get(Kernel.HAS_CARVEOUT) != 0 && record.get(Kernel.CARVEOUT) <= 100) {
            return record.getInt(Kernel.CARVEOUT);
        }
        int requested = record.getInt(Kernel.CACHE_CONFIG) & 0xF;
        return switch (requested) {
            case CacheConfig.PREFER_L1 -> 0;
            case CacheConfig.PREFER_EQUAL -> 50;
            case CacheConfig.PREFER_SHARED -> 100;
            default -> NO_CARVEOUT;
        };
    }

    private @Nullable LaunchShape readShape() {
        try {
            LaunchShape shape = LaunchShape.ofBlock(
                            record.getInt(Kernel.BLOCK_X), record.getInt(Kernel.BLOCK_Y), record.getInt(Kernel.BLOCK_Z))
                    .withGrid(record.getInt(Kernel.GRID_X), record.getInt(Kernel.GRID_Y), record.getInt(Kernel.GRID_Z))
                    .withRegistersPerThread(record.getInt(Kernel.REGISTERS))
                    .withSharedBytes(record.getInt(Kernel.STATIC_SHARED), record.getInt(Kernel.DYNAMIC_SHARED))
                    .withSharedMemoryOptIn(record.get(Kernel.SHARED_LIMIT) == SharedLimit.OPTIN
                            || SharedMemory.impliesOptIn(
                                    record.get(Kernel.STATIC_SHARED) + record.get(Kernel.DYNAMIC_SHARED)));
            return carveoutPercent() == NO_CARVEOUT ? shape : shape.withCarveoutPercent(carveoutPercent());
        } catch (IllegalArgumentException impossibleShape) {
            return null;
        }
    }
}
