package io.warpgauge.internal;

import static java.util.Objects.requireNonNull;

import io.warpgauge.event.GpuEvent;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists stored rows as typed events. The event package installs the one instance. */
public abstract class EventViews {
    private static volatile @Nullable EventViews instance;

    protected static void install(EventViews views) {
        instance = views;
    }

    public static EventViews get() {
        if (instance == null) {
            Access.initialize("io.warpgauge.event.TypedViews");
        }
        return requireNonNull(instance);
    }

    /** Returns null for a kind of row that isn't an event. */
    public abstract @Nullable GpuEvent view(Table table, int row);

    public final <T extends GpuEvent> List<T> list(ProfileData data, Class<T> type) {
        return Arrays.stream(RowKind.values())
                .map(data::table)
                .filter(table -> table.size() > 0 && type.isInstance(view(table, 0)))
                .flatMap(table -> table.rows().mapToObj(row -> type.cast(requireNonNull(view(table, row)))))
                .sorted(Comparator.comparingLong(event -> event.startNanos().orElse(Long.MAX_VALUE)))
                .toList();
    }
}
