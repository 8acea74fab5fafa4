package io.warpgauge.internal.recording;

import io.warpgauge.internal.figures.ProgramNames;
import io.warpgauge.internal.figures.Synchronizations;
import io.warpgauge.internal.store.Joiner;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import java.util.Map;

/** One profile of many parts. It keeps as many rows as this heap can analyse, and counts the rest as lost. */
public final class JoinedParts {
    private final RowStore rows = new RowStore(RowStore.MOST_FOR_ANALYSIS);
    private final Joiner joiner = new Joiner(rows);

    public void add(String process, ProfileData part) {
        joiner.add(process, part);
    }

    public void lose(Loss loss) {
        joiner.lose(loss);
    }

    public boolean overflowed() {
        return rows.refused() > 0;
    }

    /** Returns the profile, with the name and any further environment of the given origin. Call it once. */
    public ProfileData take(Origin named) {
        if (overflowed()) {
            joiner.lose(new Loss(
                    rows.refused(),
                    "the JVM that joined the recording had room for only " + Units.count(rows.size())
                            + " records. Raise its -Xmx, or record less"));
        }
        Map<RowKind, Table> tables = rows.take();
        Synchronizations.reconcile(tables);
        ProgramNames.shorten(tables);
        return joiner.whole(named, tables);
    }
}
