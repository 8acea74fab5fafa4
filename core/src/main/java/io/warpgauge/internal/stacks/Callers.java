package io.warpgauge.internal.stacks;

import io.warpgauge.internal.figures.Allocations;
import io.warpgauge.internal.store.CallStack;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds the Java stack behind a call. */
public final class Callers {
    private static final int MOST_LEAKS = 3;
    private static final int MOST_FRAMES = 6;

    private final ProfileData data;
    private final Table sites;
    private final Map<Long, Integer> rows = new HashMap<>();

    /** The line that made a call, and all its frames. An older profile has only the line. */
    record Caller(String site, CallStack stack) {}

    public Callers(ProfileData data) {
        this.data = data;
        sites = data.table(RowKind.CALL_SITE);
        sites.rows().forEach(row -> rows.putIfAbsent(sites.correlation(row), row));
    }

    boolean isEmpty() {
        return rows.isEmpty();
    }

    Optional<Caller> of(long correlation) {
        return Optional.ofNullable(rows.get(correlation))
                .map(row -> new Caller(
                        sites.name(row),
                        Objects.requireNonNullElseGet(sites.stack(row), () -> new CallStack(null, sites.name(row)))));
    }

    /** Returns lines that name the stacks which allocated what was never freed, the largest first. */
    public List<String> leaks() {
        List<Allocations.Block> leaked = Allocations.leaked(data);
        if (isEmpty()) {
            return leaked.isEmpty() || !data.origin().source().equals(Origin.LIVE)
                    ? List.of()
                    : List.of("Set warpgauge.callSites=true to see where they were allocated.");
        }
        Map<Optional<Caller>, LongSummaryStatistics> byCaller = leaked.stream()
                .collect(Collectors.groupingBy(
                        block -> of(block.correlation()), Collectors.summarizingLong(Allocations.Block::bytes)));
        List<String> lines = new ArrayList<>();
        byCaller.entrySet().stream()
                .sorted(Comparator.comparingLong((Map.Entry<Optional<Caller>, LongSummaryStatistics> each) ->
                                -each.getValue().getSum())
                        .thenComparing(each -> each.getKey().map(Caller::site).orElse("")))
                .limit(MOST_LEAKS)
                .forEachOrdered(each -> {
                    lines.add(Units.bytes(each.getValue().getSum()) + " in "
                            + Units.count(each.getValue().getCount(), "allocation", "allocations")
                            + (each.getKey().isPresent() ? " from:" : " with no Java stack"));
                    each.getKey()
                            .ifPresent(caller -> caller.stack.frames().stream()
                                    .dropWhile(frame -> !frame.equals(caller.site))
                                    .takeWhile(frame -> !frame.contains(".reflect."))
                                    .filter(frame -> !frame.startsWith("java.") && !frame.startsWith("jdk."))
                                    .limit(MOST_FRAMES)
                                    .forEachOrdered(frame -> lines.add("  at " + frame)));
                });
        if (byCaller.size() > MOST_LEAKS) {
            lines.add("and " + Units.count(byCaller.size() - MOST_LEAKS, "more stack", "more stacks"));
        }
        return lines;
    }
}
