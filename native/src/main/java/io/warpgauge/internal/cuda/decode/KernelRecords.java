package io.warpgauge.internal.cuda.decode;

import static java.util.Objects.requireNonNull;

import io.warpgauge.LaunchShape;
import io.warpgauge.internal.cuda.decode.Codes.CacheConfig;
import io.warpgauge.internal.cuda.decode.Codes.SharedLimit;
import io.warpgauge.internal.cuda.decode.Layouts.Kernel;
import io.warpgauge.internal.figures.SharedMemory;
import io.warpgauge.internal.store.Batch;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Memo;
import java.nio.ByteBuffer;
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
    private final Memo<Launch> launches = new Memo<>(7);

    /** What is costly to make of a record. A name's address holds only within one buffer, so the name says which it is from. */
    private static final class Launch {
        final @Nullable LaunchShape shape;
        String name = "";
        long bufferNumber;

        Launch(@Nullable LaunchShape shape) {
            this.shape = shape;
        }
    }

    KernelRecords(RecordMemory memory, Cursor record) {
        this.memory = memory;
        this.record = record;
    }

    /** Fills a batch from the records at the first offsets. Each must reach {@code Kernel.GRAPH}. */
    void read(int[] offsets, int[] sizes, Batch batch) {
        record.spans(offsets, Kernel.START, Kernel.END, batch);
        record.getAll(offsets, Kernel.DEVICE, batch.column(Column.DEVICE));
        record.getAll(offsets, Kernel.CONTEXT, batch.column(Column.CONTEXT));
        record.getAll(offsets, Kernel.STREAM, batch.column(Column.STREAM));
        record.getAll(offsets, Kernel.CORRELATION, batch.column(Column.CORRELATION));
        record.getAllUnlessZero(offsets, sizes, Kernel.GRAPH, batch.column(Column.GRAPH));
        record.getAllUnlessZero(offsets, sizes, Kernel.ACTIVE_CLUSTERS, batch.column(Column.ACTIVE_CLUSTERS));
        ByteBuffer bytes = record.bytes();
        for (int i = 0; i < batch.size; i++) {
            setKey(bytes, offsets[i]);
            Launch launch = launches.find();
            if (launch == null || launch.bufferNumber != record.bufferNumber()) {
                record.moveTo(offsets[i], sizes[i]);
                launch = refresh(launch);
            }
            batch.names[i] = launch.name;
            batch.shapes[i] = launch.shape;
        }
    }

    /** The key is every byte that the name and the shape come from. Neighbouring fields are read together. */
    private void setKey(ByteBuffer bytes, int at) {
        long[] key = launches.key;
        key[0] = bytes.getLong(at + Kernel.NAME.offset());
        key[1] = bytes.getLong(at + Kernel.GRID_X.offset());
        key[2] = bytes.getLong(at + Kernel.GRID_Z.offset());
        key[3] = bytes.getLong(at + Kernel.BLOCK_Y.offset());
        key[4] = bytes.getLong(at + Kernel.STATIC_SHARED.offset());
        key[5] = (long) bytes.getInt(at + Kernel.CACHE_CONFIG.offset()) << 32
                | (bytes.getShort(at + Kernel.HAS_CARVEOUT.offset()) & 0xFFFFL) << 16
                | (bytes.getInt(at + Kernel.SHARED_LIMIT.offset()) == SharedLimit.OPTIN ? 1 : 0);
        key[6] = bytes.getInt(at + Kernel.LOCAL.offset());
    }

    private Launch refresh(@Nullable Launch known) {
        Launch launch = known != null ? known : requireNonNull(launches.keep(new Launch(readShape())));
        launch.name = readName();
        launch.bufferNumber = record.bufferNumber();
        return launch;
    }

    private String readName() {
        if (demangled.size() > MOST_CACHED) {
            demangled.clear();
        }
        String name = record.text(Kernel.NAME);
        return name.isEmpty() ? "(unnamed)" : demangled.computeIfAbsent(name, memory::demangle);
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
                    .withLocalBytesPerThread(Math.max(0, record.getInt(Kernel.LOCAL)))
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
