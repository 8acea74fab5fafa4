package io.warpgauge.internal.store;

import io.warpgauge.CopyDirection;
import io.warpgauge.event.MemoryKind;
import io.warpgauge.event.PauseEvent;
import io.warpgauge.event.SynchronizationEvent;
import java.util.List;

/**
 * A number that a row can hold. The keys, and the names of the labels, are part of the file format.
 *
 * <p>To add a column:
 *
 * <ol>
 *   <li>Add a constant to {@code Column}, and append it to its kind's list in {@code RowKind}. Its key becomes part of the file format.
 *   <li>Set it where the rows are made: in {@code internal.cuda.decode}, and in each importer whose files have it. An offset in a CUPTI
 *       record goes in {@code Layouts}, where {@code HeadersTest} checks it against NVIDIA's headers, and the simulator must fill the
 *       field too.
 *   <li>Give it an accessor on the event's class that returns a {@code Measured}. Older files lack the column, and it is then absent.
 *   <li>Raise {@code VERSION} in {@code ProfileJsonWriter}, because earlier releases refuse a column that they don't know. Add a fixture
 *       of the new version to {@code ProfileFilesTest} beside the old ones, and update docs/reference.md.
 * </ol>
 */
public enum Column {
    START("startNanos"),
    END("endNanos"),
    DEVICE("device"),
    CONTEXT("context"),
    STREAM("stream"),
    CORRELATION("correlation"),
    GRAPH("graph"),
    /** An index into the table's names. */
    NAME("name"),
    /** An index into the table's launch shapes. */
    SHAPE("shape"),
    /** An index into the table's stacks. */
    STACK("stack"),
    ACTIVE_CLUSTERS("maxActiveClusters"),
    BYTES("bytes"),
    /** How many copies a batch holds, or launches a counted range. */
    COUNT("count"),
    DIRECTION("direction", CopyDirection.values()),
    SOURCE("sourceMemory", MemoryKind.values()),
    /** The memory that is written, allocated or freed. */
    MEMORY("memory", MemoryKind.values()),
    ADDRESS("address"),
    /** A range without one owns the launches of every thread. */
    THREAD("thread"),

    WAIT("kind", SynchronizationEvent.Kind.values()),
    CUDA_EVENT("cudaEvent"),
    UTILIZATION_PERCENT("utilizationPercent"),
    USED_BYTES("usedMemoryBytes"),
    CELSIUS("temperatureCelsius"),
    MILLIWATTS("powerMilliwatts"),
    SM_MEGAHERTZ("smClockMegahertz"),
    MEMORY_MEGAHERTZ("memoryClockMegahertz"),
    FREE_BYTES("freeMemoryBytes"),
    TOTAL_BYTES("totalMemoryBytes"),
    MILLIJOULES("energyMillijoules"),
    FAN_PERCENT("fanPercent"),
    FAN_RPM("fanRpm"),
    THROTTLE_MASK("throttleMask"),
    PROCESSES("processCount"),
    ALLOCATIONS("allocationCount"),
    FREES("freeCount"),
    /** The rows of one counted region or launch share this. */
    COUNTED_RANGE("countedRange"),
    /** The one column that isn't a whole number. It is stored as a double's bits. */
    VALUE("value"),
    ALLOCATED_CHANGE("allocatedBytesChange"),
    RESERVED_CHANGE("reservedBytesChange"),
    READ_BYTES("readBytes"),
    WRITTEN_BYTES("writtenBytes"),
    /** Tells a collective's process group from others. */
    PROCESS_GROUP("processGroup"),
    /** The correlation id of the call that recorded a CUDA event. */
    RECORDED_BY("recordedBy"),
    PAUSE("pause", PauseEvent.Kind.values()),
    /** The lowest and the highest correlation id in a repeat. */
    FIRST_CALL("firstCorrelation"),
    LAST_CALL("lastCorrelation"),
    CALL("does", CallKind.values()),
    /** A plain copy has none. */
    METHOD("method", CopyMethod.values()),
    /** The work-items of an OpenCL launch, which may leave the size of its groups, and so its shape, to the runtime. */
    GLOBAL_X("globalSizeX"),
    GLOBAL_Y("globalSizeY"),
    GLOBAL_Z("globalSizeZ"),
    /** Marks a reading that a timer asked for, which another run of the same work takes at another point. */
    PERIODIC("periodic"),
    /** The thread that opened a range which owns the launches of every thread. */
    OPENED_BY("openedBy");

    private final String key;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<Enum<?>> labels;

    Column(String key, Enum<?>... labels) {
        this.key = key;
        this.labels = List.of(labels);
    }

    public String key() {
        return key;
    }

    /** Returns the constants that this column's values stand for, or nothing for a plain number. */
    public List<Enum<?>> labels() {
        return labels;
    }

    /** Returns this column's place in a row, which means nothing outside the running JVM. */
    @SuppressWarnings("EnumOrdinal")
    int slot() {
        return ordinal();
    }
}
