package io.warpgauge.internal.store;

import static io.warpgauge.internal.store.Column.ACTIVE_CLUSTERS;
import static io.warpgauge.internal.store.Column.ADDRESS;
import static io.warpgauge.internal.store.Column.ALLOCATED_CHANGE;
import static io.warpgauge.internal.store.Column.BYTES;
import static io.warpgauge.internal.store.Column.CELSIUS;
import static io.warpgauge.internal.store.Column.CONTEXT;
import static io.warpgauge.internal.store.Column.CORRELATION;
import static io.warpgauge.internal.store.Column.COUNT;
import static io.warpgauge.internal.store.Column.COUNTED_RANGE;
import static io.warpgauge.internal.store.Column.CUDA_EVENT;
import static io.warpgauge.internal.store.Column.DEVICE;
import static io.warpgauge.internal.store.Column.DIRECTION;
import static io.warpgauge.internal.store.Column.END;
import static io.warpgauge.internal.store.Column.FAN_PERCENT;
import static io.warpgauge.internal.store.Column.FAN_RPM;
import static io.warpgauge.internal.store.Column.FREE_BYTES;
import static io.warpgauge.internal.store.Column.MEMORY;
import static io.warpgauge.internal.store.Column.MEMORY_MEGAHERTZ;
import static io.warpgauge.internal.store.Column.MILLIJOULES;
import static io.warpgauge.internal.store.Column.MILLIWATTS;
import static io.warpgauge.internal.store.Column.NAME;
import static io.warpgauge.internal.store.Column.OPENED_BY;
import static io.warpgauge.internal.store.Column.PROCESSES;
import static io.warpgauge.internal.store.Column.PROCESS_GROUP;
import static io.warpgauge.internal.store.Column.READ_BYTES;
import static io.warpgauge.internal.store.Column.RECORDED_BY;
import static io.warpgauge.internal.store.Column.RESERVED_CHANGE;
import static io.warpgauge.internal.store.Column.SHAPE;
import static io.warpgauge.internal.store.Column.SM_MEGAHERTZ;
import static io.warpgauge.internal.store.Column.SOURCE;
import static io.warpgauge.internal.store.Column.START;
import static io.warpgauge.internal.store.Column.STREAM;
import static io.warpgauge.internal.store.Column.THREAD;
import static io.warpgauge.internal.store.Column.THROTTLE_MASK;
import static io.warpgauge.internal.store.Column.TOTAL_BYTES;
import static io.warpgauge.internal.store.Column.USED_BYTES;
import static io.warpgauge.internal.store.Column.UTILIZATION_PERCENT;
import static io.warpgauge.internal.store.Column.VALUE;
import static io.warpgauge.internal.store.Column.WAIT;
import static io.warpgauge.internal.store.Column.WRITTEN_BYTES;

import java.util.List;

/** A kind of event, and the columns that its table has. The keys are part of the file format. */
public enum RowKind {
    KERNEL(
            "kernels",
            START,
            END,
            DEVICE,
            CONTEXT,
            STREAM,
            CORRELATION,
            Column.GRAPH,
            NAME,
            SHAPE,
            ACTIVE_CLUSTERS,
            PROCESS_GROUP,
            Column.GLOBAL_X,
            Column.GLOBAL_Y,
            Column.GLOBAL_Z),
    COPY(
            "copies",
            START,
            END,
            DEVICE,
            CONTEXT,
            STREAM,
            CORRELATION,
            Column.GRAPH,
            BYTES,
            COUNT,
            DIRECTION,
            SOURCE,
            MEMORY,
            Column.METHOD),
    MEMSET("memsets", START, END, DEVICE, CONTEXT, STREAM, CORRELATION, Column.GRAPH, BYTES),
    ALLOCATION("allocations", START, DEVICE, CONTEXT, CORRELATION, ADDRESS, BYTES, MEMORY),
    FREE("frees", START, DEVICE, CONTEXT, CORRELATION, ADDRESS, BYTES, MEMORY),
    API_CALL("apiCalls", START, END, THREAD, CORRELATION, NAME, Column.CALL),
    SYNCHRONIZATION("synchronizations", START, END, CONTEXT, STREAM, CORRELATION, WAIT, CUDA_EVENT),
    RANGE("ranges", START, END, THREAD, NAME, OPENED_BY),
    FIRST_USE("firstUses", START, END, NAME),
    SAMPLE(
            "samples",
            START,
            DEVICE,
            UTILIZATION_PERCENT,
            USED_BYTES,
            CELSIUS,
            MILLIWATTS,
            SM_MEGAHERTZ,
            MEMORY_MEGAHERTZ,
            FREE_BYTES,
            TOTAL_BYTES,
            MILLIJOULES,
            FAN_PERCENT,
            FAN_RPM,
            THROTTLE_MASK,
            PROCESSES),
    COUNTER("counters", DEVICE, CORRELATION, COUNTED_RANGE, COUNT, NAME, VALUE),
    /** A reading of a memory pool's gauge. */
    POOL("poolReadings", START, NAME, ALLOCATED_CHANGE, RESERVED_CHANGE, Column.PERIODIC),
    /** A buffer that the user named. */
    BUFFER("buffers", NAME, BYTES),
    /** What the user declared that each launch of a kernel moves. */
    TRAFFIC("declaredTraffic", NAME, READ_BYTES, WRITTEN_BYTES),
    /** A graph's launch, where its nodes weren't recorded. */
    GRAPH("graphs", START, END, DEVICE, CONTEXT, STREAM, CORRELATION, Column.GRAPH),
    PAUSE("jvmPauses", START, END, Column.PAUSE),
    /** For a call that waited on a CUDA event: the call that recorded the event, and on which stream. */
    EVENT_WAIT("eventWaits", CORRELATION, RECORDED_BY, STREAM),
    /** The line of Java behind a call, and its whole stack. */
    CALL_SITE("callSites", CORRELATION, NAME, Column.STACK),
    /** A framework's operator. It owns work as a range does, but is no step that the user named. */
    OPERATOR("operators", START, END, THREAD, NAME),
    /** In a recording with no calls: the stretch of a host thread in which work was launched. */
    LAUNCHED("launchedIn", START, END, THREAD, CORRELATION),
    /** A repeat that was kept. Those of one series share a name. */
    REPEAT("repeats", START, END, NAME, Column.FIRST_CALL, Column.LAST_CALL),
    /** All that one call of repeat or interleave ran, kept or not. */
    REPEATING("repeating", START, END, Column.FIRST_CALL, Column.LAST_CALL);

    private final String key;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<Column> columns;

    RowKind(String key, Column... columns) {
        this.key = key;
        this.columns = List.of(columns);
    }

    public String key() {
        return key;
    }

    public List<Column> columns() {
        return columns;
    }

    public boolean isDeviceWork() {
        return this == KERNEL || this == COPY || this == MEMSET || this == GRAPH;
    }
}
