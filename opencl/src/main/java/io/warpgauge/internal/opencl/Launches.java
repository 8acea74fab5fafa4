package io.warpgauge.internal.opencl;

import static io.warpgauge.internal.opencl.RecordBlock.BYTES;
import static io.warpgauge.internal.opencl.RecordBlock.DEVICE;
import static io.warpgauge.internal.opencl.RecordBlock.GLOBAL;
import static io.warpgauge.internal.opencl.RecordBlock.KERNEL;
import static io.warpgauge.internal.opencl.RecordBlock.LOCAL;

import io.warpgauge.LaunchShape;
import io.warpgauge.internal.figures.ProgramNames;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The names and shapes of launches, and which of them are a kernel's first. */
final class Launches {
    /** A program may launch endlessly many sizes. Forgetting them only makes later launches look like first ones. */
    private static final int MOST_KNOWN = 1 << 14;

    /** A kernel at one size, on one device. A CPU's runtime compiles each anew. */
    private record Key(
            long kernel, long device, long x, long y, long z, long localX, long localY, long localZ, long localBytes) {}

    private record Known(String name, @Nullable LaunchShape shape) {}

    private final LongFunction<String> descriptions;
    private final Map<Long, String> names = new HashMap<>();
    private final Map<Key, Known> known = new HashMap<>();

    /** A description is what kernels.h gives for a kernel's id. */
    Launches(LongFunction<String> descriptions) {
        this.descriptions = descriptions;
    }

    /** Gives the row its name and sizes, and returns whether no earlier launch was like it. */
    boolean describe(RecordBlock record, Row row) {
        Key key = new Key(
                record.get(KERNEL),
                record.get(DEVICE),
                record.get(GLOBAL),
                record.get(GLOBAL + 1),
                record.get(GLOBAL + 2),
                record.get(LOCAL),
                record.get(LOCAL + 1),
                record.get(LOCAL + 2),
                record.get(BYTES));
        Known launch = known.get(key);
        boolean isFirst = launch == null;
        if (launch == null) {
            if (known.size() == MOST_KNOWN) {
                known.clear();
            }
            launch = new Known(names.computeIfAbsent(key.kernel, this::nameOf), shapeOf(key));
            known.put(key, launch);
        }
        row.name(launch.name)
                .shape(launch.shape)
                .set(Column.GLOBAL_X, key.x)
                .set(Column.GLOBAL_Y, key.y)
                .set(Column.GLOBAL_Z, key.z);
        return isFirst;
    }

    private String nameOf(long kernel) {
        String[] parts = descriptions.apply(kernel).split("\n", 3);
        return ProgramNames.recorded(parts[0], parts[2], parts[1]);
    }

    /** Local memory is CUDA's shared memory. Where the runtime chose the work-group's size, it doesn't say which. */
    private static @Nullable LaunchShape shapeOf(Key key) {
        if (key.localX <= 0 || key.localY <= 0 || key.localZ <= 0) {
            return null;
        }
        long[] grid = {groups(key.x, key.localX), groups(key.y, key.localY), groups(key.z, key.localZ)};
        if (Arrays.stream(grid).anyMatch(groups -> groups < 1 || groups > Integer.MAX_VALUE)
                || (double) key.localX * key.localY * key.localZ > Integer.MAX_VALUE) {
            return null;
        }
        return LaunchShape.ofBlock((int) key.localX, (int) key.localY, (int) key.localZ)
                .withGrid((int) grid[0], (int) grid[1], (int) grid[2])
                .withSharedBytes(0, (int) Math.min(Math.max(key.localBytes, 0), Integer.MAX_VALUE));
    }

    private static long groups(long items, long inGroup) {
        return -Math.floorDiv(-items, inGroup);
    }
}
