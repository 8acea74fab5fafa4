package io.warpgauge.internal.figures;

import java.util.List;
import java.util.function.Predicate;

/** Binary search by a condition. */
public final class Search {
    private Search() {}

    /** Returns the first place at which the condition holds, or the size. It must hold for everything after that too. */
    public static <T> int first(List<T> items, Predicate<T> condition) {
        int low = 0;
        for (int high = items.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (condition.test(items.get(middle))) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
