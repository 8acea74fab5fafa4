package io.warpgauge.internal.cuda.decode;

import io.warpgauge.event.SynchronizationEvent;
import io.warpgauge.internal.cuda.decode.Codes.MemoryOperation;
import io.warpgauge.internal.cuda.decode.Codes.OverheadKind;
import io.warpgauge.internal.cuda.decode.Codes.SyncType;
import io.warpgauge.internal.cuda.decode.Layouts.Api;
import io.warpgauge.internal.cuda.decode.Layouts.Jit;
import io.warpgauge.internal.cuda.decode.Layouts.MemoryChange;
import io.warpgauge.internal.cuda.decode.Layouts.Overhead;
import io.warpgauge.internal.cuda.decode.Layouts.Sync;
import io.warpgauge.internal.figures.ApiNames;
import io.warpgauge.internal.figures.CudaCalls;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the records of what happened on the host. A method returns null where the record makes no event. */
final class HostRecords {
    private static final String COMPILATION = "JIT compilation";

    private final RecordMemory memory;
    private final Cursor record;
    private final Map<Long, String> functionNames = new HashMap<>();

    HostRecords(RecordMemory memory, Cursor record) {
        this.memory = memory;
        this.record = record;
    }

    /** An older CUPTI can't be told to leave out the calls that say nothing. */
    @Nullable
    Row apiCall(Row row, int domain) {
        int id = record.getInt(Api.FUNCTION);
        String name = functionNames.computeIfAbsent((long) domain << 32 | Integer.toUnsignedLong(id), key -> {
            String known = memory.functionName(domain, id);
            return known.isEmpty() ? "function " + id : ApiNames.plain(known);
        });
        return ApiNames.saysNothing(name) ? null : call(row, name);
    }

    Row call(Row row, String name) {
        return record.span(CudaCalls.named(row.reset(RowKind.API_CALL), name), Api.START, Api.END)
                .set(Column.THREAD, record.get(Api.THREAD))
                .set(Column.CORRELATION, record.get(Api.CORRELATION));
    }

    Row synchronization(Row row) {
        SynchronizationEvent.Kind kind = switch (record.getInt(Sync.TYPE)) {
            case SyncType.EVENT_SYNCHRONIZE -> SynchronizationEvent.Kind.EVENT;
            case SyncType.STREAM_WAIT_EVENT -> SynchronizationEvent.Kind.STREAM_WAIT;
            case SyncType.STREAM_SYNCHRONIZE -> SynchronizationEvent.Kind.STREAM;
            default -> SynchronizationEvent.Kind.CONTEXT;
        };
        return record.span(row.reset(RowKind.SYNCHRONIZATION), Sync.START, Sync.END)
                .set(Column.WAIT, kind)
                .set(Column.CORRELATION, record.get(Sync.CORRELATION))
                .set(Column.CONTEXT, record.id(Sync.CONTEXT))
                .set(Column.STREAM, record.id(Sync.STREAM))
                .set(Column.CUDA_EVENT, record.id(Sync.EVENT));
    }

    @Nullable
    Row memoryChange(Row row) {
        long operation = record.get(MemoryChange.OPERATION);
        if (operation != MemoryOperation.ALLOCATION && operation != MemoryOperation.RELEASE) {
            return null;
        }
        return row.reset(operation == MemoryOperation.ALLOCATION ? RowKind.ALLOCATION : RowKind.FREE)
                .set(Column.START, record.time(MemoryChange.TIME))
                .set(Column.DEVICE, record.id(MemoryChange.DEVICE))
                .set(Column.CONTEXT, record.id(MemoryChange.CONTEXT))
                .set(Column.CORRELATION, record.get(MemoryChange.CORRELATION))
                .set(Column.ADDRESS, record.get(MemoryChange.ADDRESS))
                .set(Column.BYTES, record.get(MemoryChange.BYTES))
                .set(Column.MEMORY, TransferRecords.memoryKind(record.getInt(MemoryChange.MEMORY)));
    }

    @Nullable
    Row overhead(Row row) {
        if (record.unlessZero(Overhead.DATA) != Row.ABSENT) {
            memory.free(record.get(Overhead.DATA));
        }
        String cause = switch (record.getInt(Overhead.CAUSE)) {
            case OverheadKind.DRIVER_COMPILER -> COMPILATION;
            case OverheadKind.RUNTIME_TRIGGERED_MODULE_LOADING -> "module loading";
            case OverheadKind.LAZY_FUNCTION_LOADING -> "function loading";
            default -> null;
        };
        return cause == null
                ? null
                : record.span(row.reset(RowKind.FIRST_USE), Overhead.START, Overhead.END)
                        .name(cause);
    }

    Row jit(Row row) {
        return record.span(row.reset(RowKind.FIRST_USE), Jit.START, Jit.END).name(COMPILATION);
    }
}
