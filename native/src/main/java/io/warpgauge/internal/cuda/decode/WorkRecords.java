package io.warpgauge.internal.cuda.decode;

import io.warpgauge.CopyDirection;
import io.warpgauge.LaunchShape;
import io.warpgauge.event.MemoryKind;
import io.warpgauge.internal.analysis.SharedMemory;
import io.warpgauge.internal.cuda.decode.Codes.CacheConfig;
import io.warpgauge.internal.cuda.decode.Codes.MemcpyKind;
import io.warpgauge.internal.cuda.decode.Codes.Memory;
import io.warpgauge.internal.cuda.decode.Codes.SharedLimit;
import io.warpgauge.internal.cuda.decode.Layouts.Kernel;
import io.warpgauge.internal.cuda.decode.Layouts.Route;
import io.warpgauge.internal.cuda.decode.Layouts.Transfer;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Reads the records of kernels, copies and memsets. */
final class WorkRecords {
    private static final int MOST_CACHED = 1 << 14;

    private static final int NO_CARVEOUT = -1;

    private record ShapeKey(
            int gridX,
            int gridY,
            int gridZ,
            int blockX,
            int blockY,
            int blockZ,
            int registers,
            int staticShared,
            int dynamicShared,
            boolean optIn,
            int carveout) {}

    private final RecordMemory memory;
    private final Cursor record;
    private final Map<String, String> demangled = new HashMap<>();
    private final Map<ShapeKey, Optional<LaunchShape>> shapes = new HashMap<>();

    WorkRecords(RecordMemory memory, Cursor record) {
        this.memory = memory;
        this.record = record;
    }

    Row kernel(Row row) {
        if (demangled.size() + shapes.size() > MOST_CACHED) {
            demangled.clear();
            shapes.clear();
        }
        String name = record.text(Kernel.NAME);
        return record.span(row.reset(RowKind.KERNEL), Kernel.START, Kernel.END)
                .set(Column.DEVICE, record.get(Kernel.DEVICE))
                .set(Column.CONTEXT, record.get(Kernel.CONTEXT))
                .set(Column.STREAM, record.get(Kernel.STREAM))
                .set(Column.CORRELATION, record.get(Kernel.CORRELATION))
                .set(Column.GRAPH, record.unlessZero(Kernel.GRAPH))
                .set(Column.ACTIVE_CLUSTERS, record.unlessZero(Kernel.ACTIVE_CLUSTERS))
                .name(name.isEmpty() ? "(unnamed)" : demangled.computeIfAbsent(name, memory::demangle))
                .shape(shapes.computeIfAbsent(shapeKey(), WorkRecords::shape).orElse(null));
    }

    private ShapeKey shapeKey() {
        return new ShapeKey(
                record.getInt(Kernel.GRID_X),
                record.getInt(Kernel.GRID_Y),
                record.getInt(Kernel.GRID_Z),
                record.getInt(Kernel.BLOCK_X),
                record.getInt(Kernel.BLOCK_Y),
                record.getInt(Kernel.BLOCK_Z),
                record.getInt(Kernel.REGISTERS),
                record.getInt(Kernel.STATIC_SHARED),
                record.getInt(Kernel.DYNAMIC_SHARED),
                record.get(Kernel.SHARED_LIMIT) == SharedLimit.OPTIN,
                carveoutPercent());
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

    private static Optional<LaunchShape> shape(ShapeKey key) {
        try {
            LaunchShape shape = LaunchShape.ofBlock(key.blockX(), key.blockY(), key.blockZ())
                    .withGrid(key.gridX(), key.gridY(), key.gridZ())
                    .withRegistersPerThread(key.registers())
                    .withSharedBytes(key.staticShared(), key.dynamicShared())
                    .withSharedMemoryOptIn(
                            key.optIn() || SharedMemory.impliesOptIn((long) key.staticShared() + key.dynamicShared()));
            return Optional.of(key.carveout() == NO_CARVEOUT ? shape : shape.withCarveoutPercent(key.carveout()));
        } catch (IllegalArgumentException impossibleShape) {
            return Optional.empty();
        }
    }

    Row transfer(Row row, RowKind kind, Slot correlation, Slot graph) {
        long bytes = record.get(Transfer.BYTES);
        return record.span(row.reset(kind), Transfer.START, Transfer.END)
                .set(Column.DEVICE, record.get(Transfer.DEVICE))
                .set(Column.CONTEXT, record.get(Transfer.CONTEXT))
                .set(Column.STREAM, record.get(Transfer.STREAM))
                .set(Column.BYTES, bytes < 0 ? Row.ABSENT : bytes)
                .set(Column.CORRELATION, record.get(correlation))
                .set(Column.GRAPH, record.unlessZero(graph));
    }

    Row copy(Row row, Slot correlation, Slot graph) {
        return transfer(row, RowKind.COPY, correlation, graph)
                .set(Column.DIRECTION, direction(record.getInt(Route.DIRECTION)))
                .set(Column.SOURCE, memoryKind(record.getInt(Route.SOURCE)))
                .set(Column.MEMORY, memoryKind(record.getInt(Route.DESTINATION)));
    }

    private static CopyDirection direction(int code) {
        return switch (code) {
            case MemcpyKind.HTOD, MemcpyKind.HTOA -> CopyDirection.HOST_TO_DEVICE;
            case MemcpyKind.DTOH, MemcpyKind.ATOH -> CopyDirection.DEVICE_TO_HOST;
            case MemcpyKind.DTOD, MemcpyKind.DTOA, MemcpyKind.ATOD, MemcpyKind.ATOA -> CopyDirection.DEVICE_TO_DEVICE;
            case MemcpyKind.HTOH -> CopyDirection.HOST_TO_HOST;
            case MemcpyKind.PTOP -> CopyDirection.PEER_TO_PEER;
            default -> CopyDirection.UNKNOWN;
        };
    }

    static MemoryKind memoryKind(int code) {
        return switch (code) {
            case Memory.PAGEABLE -> MemoryKind.PAGEABLE;
            case Memory.PINNED -> MemoryKind.PINNED;
            case Memory.DEVICE -> MemoryKind.DEVICE;
            case Memory.ARRAY -> MemoryKind.ARRAY;
            case Memory.MANAGED -> MemoryKind.MANAGED;
            case Memory.DEVICE_STATIC -> MemoryKind.DEVICE_STATIC;
            case Memory.MANAGED_STATIC -> MemoryKind.MANAGED_STATIC;
            default -> MemoryKind.UNKNOWN;
        };
    }
}
