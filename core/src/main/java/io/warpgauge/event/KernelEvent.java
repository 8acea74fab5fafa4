package io.warpgauge.event;

import io.warpgauge.LaunchShape;
import io.warpgauge.Measured;
import io.warpgauge.internal.Internal;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Table;
import java.util.List;

/** One execution of a kernel. */
public final class KernelEvent extends DeviceEvent {
    KernelEvent(Table table, int row) {
        super(table, row);
    }

    /** Returns the whole demangled name. */
    public String name() {
        return table.name(row);
    }

    /** Returns the launch's grid, block, registers and shared memory, which some traces don't give. */
    public Measured<LaunchShape> shape() {
        LaunchShape shape = table.shape(row);
        return shape == null
                ? Measured.absent(
                        table.has(row, Column.GLOBAL_X)
                                ? "the launch left the size of its work-groups to OpenCL"
                                : "the record has no launch shape")
                : Measured.of(shape);
    }

    /** Returns the work-items of an OpenCL launch in x, y and z. Its work-groups are the blocks of its {@link #shape}. */
    public Measured<List<Long>> globalSize() {
        return value(Column.GLOBAL_X)
                .map(x -> List.of(x, table.get(row, Column.GLOBAL_Y), table.get(row, Column.GLOBAL_Z)));
    }

    /**
     * Returns how many clusters can be resident on the device, for a launch in clusters.
     *
     * @hidden
     */
    @Internal
    public Measured<Long> maxActiveClusters() {
        return value(Column.ACTIVE_CLUSTERS);
    }

    /**
     * Returns a number that the collectives of one process group share across ranks, if the recording names the group.
     *
     * @hidden
     */
    @Internal
    public Measured<Long> processGroupId() {
        return value(Column.PROCESS_GROUP);
    }
}
