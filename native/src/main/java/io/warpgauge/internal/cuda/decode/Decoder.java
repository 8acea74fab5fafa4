package io.warpgauge.internal.cuda.decode;

import io.warpgauge.internal.cuda.decode.Codes.ActivityKind;
import io.warpgauge.internal.cuda.decode.Codes.CuptiError;
import io.warpgauge.internal.cuda.decode.Codes.Domain;
import io.warpgauge.internal.cuda.decode.Layouts.Api;
import io.warpgauge.internal.cuda.decode.Layouts.Jit;
import io.warpgauge.internal.cuda.decode.Layouts.Kernel;
import io.warpgauge.internal.cuda.decode.Layouts.Marker;
import io.warpgauge.internal.cuda.decode.Layouts.Memcpy;
import io.warpgauge.internal.cuda.decode.Layouts.MemoryChange;
import io.warpgauge.internal.cuda.decode.Layouts.Memset;
import io.warpgauge.internal.cuda.decode.Layouts.Overhead;
import io.warpgauge.internal.cuda.decode.Layouts.PeerCopy;
import io.warpgauge.internal.cuda.decode.Layouts.Sync;
import io.warpgauge.internal.figures.CopyNodes;
import io.warpgauge.internal.store.Batch;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Sends each record of each buffer to the present sink. One thread uses it at a time. */
public final class Decoder {
    /**
     * What was decoded between two edges.
     *
     * @param contexts those that did device work
     * @param launchesWithoutKernels how many of the launches that were due have no record
     * @param unrecordedAllocations the same for calls that allocate
     * @param openRanges the NVTX ranges that are open at its end
     */
    public record Stretch(
            long lastWorkEndNanos,
            Set<Long> contexts,
            List<Loss> losses,
            long launchesWithoutKernels,
            long unrecordedAllocations,
            List<Row> openRanges) {}

    /** This many records stay in the processor's first cache while their fields are read in turn. */
    private static final int BATCH = 128;

    private final Cursor record;
    private final KernelRecords kernels;
    private final TransferRecords work;
    private final HostRecords host;
    private final Markers markers;
    private final HarnessFilter harness = new HarnessFilter();
    private final Ledger launches = new Ledger();
    private final Ledger allocations = new Ledger();

    private final Set<Long> contexts = new TreeSet<>();
    private List<Loss> losses = new ArrayList<>();
    private RowSink sink = RowSink.DISCARD;
    private long lastWorkEndNanos = Row.ABSENT;
    private long lastContext = Row.ABSENT;

    public Decoder(RecordMemory memory) {
        record = new Cursor(memory);
        kernels = new KernelRecords(memory, record);
        work = new TransferRecords(record);
        host = new HostRecords(memory, record);
        markers = new Markers(record);
    }

    /** Sets what to add to CUPTI's times to get the JVM's. */
    public void setClockOffset(long nanos) {
        record.setClockOffset(nanos);
    }

    public HarnessFilter harness() {
        return harness;
    }

    public Ledger launches() {
        return launches;
    }

    public Ledger allocations() {
        return allocations;
    }

    /** Ends the present stretch, and sends later records to the next sink. */
    public Stretch finish(RowSink next) {
        markers.takeLoss().ifPresent(this::lost);
        Stretch stretch = new Stretch(
                lastWorkEndNanos,
                new TreeSet<>(contexts),
                losses,
                launches.takeShortfall(),
                allocations.takeShortfall(),
                markers.open());
        sink = next;
        losses = new ArrayList<>();
        contexts.clear();
        lastWorkEndNanos = Row.ABSENT;
        lastContext = Row.ABSENT;
        return stretch;
    }

    public void lost(Loss loss) {
        losses.add(loss);
        losses = new ArrayList<>(Loss.merge(losses));
    }

    public void decode(ActivityBuffer buffer) {
        record.enter(buffer.bytes());
        int[] offsets = buffer.offsets();
        // Storing a reference in an old object costs G1 a memory fence, so the row isn't kept between buffers.
        Row scratch = new Row();
        int[] kernelOffsets = new int[BATCH];
        int[] kernelSizes = new int[BATCH];
        int waiting = 0;
        Batch batch = new Batch(RowKind.KERNEL, 0);
        for (int i = 0; i < offsets.length; i++) {
            // CUPTI's walk returns a last record even when the buffer ends inside it.
            int size = (i + 1 < offsets.length ? offsets[i + 1] : buffer.bytes().limit()) - offsets[i];
            record.moveTo(offsets[i], size);
            int kind = whole(Layouts.KIND) ? record.getInt(Layouts.KIND) : 0;
            if (kind != ActivityKind.KERNEL && kind != ActivityKind.CONCURRENT_KERNEL) {
                Row row = read(kind, scratch);
                if (row != null && harness.passes(row)) {
                    deliver(row);
                }
            } else if (whole(Kernel.GRAPH)) {
                kernelOffsets[waiting] = offsets[i];
                kernelSizes[waiting++] = size;
            }
            if (waiting == BATCH || (waiting > 0 && i + 1 == offsets.length)) {
                batch = batch.size == waiting ? batch : new Batch(RowKind.KERNEL, waiting);
                kernels.read(kernelOffsets, kernelSizes, batch);
                deliver(batch);
                waiting = 0;
            }
        }
        if (buffer.walkStatus() != CuptiError.MAX_LIMIT_REACHED) {
            lost(Loss.unknown("CUPTI could not read the rest of a buffer (error " + buffer.walkStatus() + ")"));
        }
    }

    private @Nullable Row read(int kind, Row scratch) {
        return switch (kind) {
            case ActivityKind.MEMCPY ->
                whole(Memcpy.GRAPH)
                        ? work.copy(scratch, Memcpy.CORRELATION, Memcpy.GRAPH)
                                .set(Column.COUNT, record.unlessZero(Memcpy.COUNT))
                        : null;
            case ActivityKind.MEMCPY2 ->
                whole(PeerCopy.GRAPH) ? work.copy(scratch, PeerCopy.CORRELATION, PeerCopy.GRAPH) : null;
            case ActivityKind.MEMSET ->
                whole(Memset.GRAPH) ? work.transfer(scratch, RowKind.MEMSET, Memset.CORRELATION, Memset.GRAPH) : null;
            case ActivityKind.DRIVER -> whole(Api.CORRELATION) ? host.apiCall(scratch, Domain.DRIVER_API) : null;
            case ActivityKind.RUNTIME -> whole(Api.CORRELATION) ? host.apiCall(scratch, Domain.RUNTIME_API) : null;
            case ActivityKind.INTERNAL_LAUNCH_API ->
                whole(Api.CORRELATION) ? host.call(scratch, "internal launch") : null;
            case ActivityKind.SYNCHRONIZATION -> whole(Sync.EVENT) ? host.synchronization(scratch) : null;
            case ActivityKind.MEMORY2 -> whole(MemoryChange.CONTEXT) ? host.memoryChange(scratch) : null;
            case ActivityKind.MARKER -> whole(Marker.NAME) ? markers.read(scratch) : null;
            case ActivityKind.OVERHEAD -> whole(Overhead.END) ? host.overhead(scratch) : null;
            case ActivityKind.JIT -> whole(Jit.END) ? host.jit(scratch) : null;
            default -> null;
        };
    }

    /** Returns whether the record reaches the last field that it needs, and counts it as lost if not. */
    private boolean whole(Slot last) {
        if (!record.reaches(last)) {
            lost(new Loss(1, "a buffer ended inside a record"));
            return false;
        }
        return true;
    }

    /** Gives the present sink a row, which needn't have come from a buffer. */
    public void deliver(Row row) {
        if (row.kind().isDeviceWork()) {
            noteWork(row.get(Column.END), row.get(Column.CONTEXT));
        } else if (row.kind() == RowKind.ALLOCATION) {
            allocations.recorded(row.get(Column.CORRELATION));
        }
        sink.accept(row);
    }

    private void deliver(Batch batch) {
        long[] ends = batch.column(Column.END);
        long[] inContexts = batch.column(Column.CONTEXT);
        long[] correlations = batch.column(Column.CORRELATION);
        long[] graphs = batch.column(Column.GRAPH);
        boolean hasCopies = false;
        for (int i = 0; i < batch.size; i++) {
            noteWork(ends[i], inContexts[i]);
            launches.recorded(correlations[i]);
            hasCopies |= graphs[i] != Row.ABSENT && CopyNodes.isDriversKernel(batch.names[i]);
        }
        RowSink target = !hasCopies
                ? sink
                : row -> sink.accept(
                        row.has(Column.GRAPH) && CopyNodes.isDriversKernel(row.name()) ? CopyNodes.asCopy(row) : row);
        target.acceptAll(batch);
    }

    private void noteWork(long endNanos, long context) {
        lastWorkEndNanos = Math.max(lastWorkEndNanos, endNanos);
        if (context != lastContext) {
            lastContext = context;
            contexts.add(context);
        }
    }
}
