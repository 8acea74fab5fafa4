package io.warpgauge.internal.figures;

import io.warpgauge.CopyDirection;
import io.warpgauge.LaunchShape;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The words by which a row of a comparison or of a critical path finds its events on the page's timeline. */
public final class WorkNames {
    private WorkNames() {}

    /** Returns a copy's name, as in "copy host to device". */
    public static String ofCopy(Table copies, int row) {
        return "copy " + Units.words(copies.constant(row, Column.DIRECTION, CopyDirection.UNKNOWN));
    }

    /** Returns a shape as in "grid 8x1x1, block 256x1x1". Baselines store this text, so it can't change. */
    public static String ofShape(LaunchShape shape) {
        return "grid " + dimensions(shape.grid()) + ", block " + dimensions(shape.block());
    }

    /** Returns a launch's shape or, for one that has only a number of work-items, text such as "global size 1024x1x1". */
    public static String ofLaunch(Table kernels, int row, Function<LaunchShape, String> ofShape) {
        LaunchShape shape = kernels.shape(row);
        if (shape != null) {
            return ofShape.apply(shape);
        }
        return kernels.has(row, Column.GLOBAL_X)
                ? "global size "
                        + dimensions(List.of(
                                kernels.get(row, Column.GLOBAL_X),
                                kernels.get(row, Column.GLOBAL_Y),
                                kernels.get(row, Column.GLOBAL_Z)))
                : "unknown shape";
    }

    private static String dimensions(List<? extends Number> xyz) {
        return xyz.stream().map(String::valueOf).collect(Collectors.joining("x"));
    }
}
