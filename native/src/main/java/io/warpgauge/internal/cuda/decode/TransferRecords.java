package io.warpgauge.internal.cuda.decode;

import io.warpgauge.CopyDirection;
import io.warpgauge.event.MemoryKind;
import io.warpgauge.internal.cuda.decode.Codes.MemcpyKind;
import io.warpgauge.internal.cuda.decode.Codes.Memory;
import io.warpgauge.internal.cuda.decode.Layouts.Route;
import io.warpgauge.internal.cuda.decode.Layouts.Transfer;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;

/** Reads the records of copies and memsets. */
final class TransferRecords {
    private final Cursor record;

    TransferRecords(Cursor record) {
        this.record = record;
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
