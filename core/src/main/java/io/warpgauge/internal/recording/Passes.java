package io.warpgauge.internal.recording;

import static java.util.Objects.requireNonNull;

import io.warpgauge.LaunchShape;
import io.warpgauge.Measured;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.figures.WorkNames;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs work that has been timed again, once for each pass that the counters need, and gives their values to the timed launches. The passes
 * are the harness's, so only what they do to memory stays in the session's profile.
 */
final class Passes {
    private static final Set<RowKind> DISTORTED =
            EnumSet.complementOf(EnumSet.of(RowKind.ALLOCATION, RowKind.FREE, RowKind.POOL, RowKind.CALL_SITE));
    /** No set of metrics needs so many, so a profiler that asks for more is stuck. */
    private static final int MOST_PASSES = 1000;

    private record Launch(String name, @Nullable LaunchShape shape) {}

    private final Timeline timeline;
    private final Window window;
    private final Series series;
    private final Series.Repeat repeat;
    private final Table timed;
    private final CounterPlan plan;
    private final int firstCut;
    private @Nullable CounterScope scope;
    private Table counted = new Table(RowKind.KERNEL);
    private Table calls = new Table(RowKind.API_CALL);
    private int passes;
    private String trouble = "";
    /** How a pass's launches differed from the timed ones, if they did. */
    String difference = "";

    Passes(Timeline timeline, Series series, Series.Repeat repeat, Table timed, CounterPlan plan) {
        this.timeline = timeline;
        this.series = series;
        this.repeat = repeat;
        this.timed = timed;
        this.plan = plan.withRoomFor(Math.max(1, timed.size()));
        window = timeline.window;
        timeline.edge(Cut.at(Collector.Depth.FULL, window.resume()));
        firstCut = window.cutCount();
        timeline.tap.hold(DISTORTED);
        if (series.measuresItself) {
            trouble = "the work calls measure itself, so it can't run again under counters";
        } else if (timed.size() == 0) {
            trouble = "the work launches no kernel, and counters count nothing else";
        } else if (timed.rows().anyMatch(row -> timed.has(row, Column.GRAPH))) {
            trouble = "counters for each kernel don't cover graphs. Launch the kernels themselves";
        } else if (timed.size() > CounterPlan.MOST_LAUNCHES) {
            trouble = "the work has more than the limit of " + Units.count(CounterPlan.MOST_LAUNCHES)
                    + " launches. Count a part of it";
        }
    }

    boolean canBegin() {
        return trouble.isEmpty();
    }

    /** Begins a pass after its set-up, and returns false if the counters are refused. */
    boolean begin() {
        edge();
        series.start(false);
        if (scope == null) {
            scope = window.count(plan, false);
            trouble = scope.refusal();
        } else {
            scope.startPass();
            edge();
            scope.begin();
        }
        timeline.tap.take();
        return trouble.isEmpty();
    }

    /** Ends a pass, and returns whether there must be another. */
    boolean end() {
        boolean wantsMore = requireNonNull(scope).endPass();
        Cut cut = edge();
        Map<RowKind, Table> tables = timeline.tap.take();
        Table kernels = Table.in(tables, RowKind.KERNEL);
        calls = Table.in(tables, RowKind.API_CALL);
        passes++;
        if (!cut.losses.isEmpty()) {
            trouble = "in a pass, " + cut.losses.get(0).describe();
        } else if (!tally(kernels).equals(tally(timed))) {
            difference = "pass " + passes + " " + describe(tally(kernels), tally(timed));
        } else if (passes > 1 && !inOrder(kernels).equals(inOrder(counted))) {
            difference = "pass " + passes + " launched its kernels in another order than the pass before";
        }
        trouble = difference.isEmpty() ? trouble : "the work isn't the same each time: " + difference;
        counted = kernels;
        return wantsMore && trouble.isEmpty() && passes < MOST_PASSES;
    }

    private Cut edge() {
        return window.edge(Cut.at(Collector.Depth.FULL, System.nanoTime()));
    }

    private static Launch launchIn(Table kernels, int row) {
        return new Launch(kernels.name(row), kernels.shape(row));
    }

    private static Stream<Integer> byCall(Table kernels) {
        return kernels.rows().boxed().sorted(Comparator.comparingLong(kernels::correlation));
    }

    private static List<Launch> inOrder(Table kernels) {
        return byCall(kernels).map(row -> launchIn(kernels, row)).toList();
    }

    private static Map<Launch, Long> tally(Table kernels) {
        return inOrder(kernels).stream()
                .collect(Collectors.groupingBy(launch -> launch, LinkedHashMap::new, Collectors.counting()));
    }

    private static String describe(Map<Launch, Long> now, Map<Launch, Long> before) {
        Launch odd = Stream.concat(now.keySet().stream(), before.keySet().stream())
                .filter(launch -> !Objects.equals(now.get(launch), before.get(launch)))
                .findFirst()
                .orElseThrow();
        return "had " + Units.count(now.getOrDefault(odd, 0L), "launch", "launches") + " of "
                + KernelNames.shortName(odd.name) + (odd.shape == null ? "" : " (" + WorkNames.ofShape(odd.shape) + ")")
                + ", and the timed run " + before.getOrDefault(odd, 0L);
    }

    /** Gives the values to the timed launches, or the reason why there are none to the series. */
    void finish() {
        Measured<List<CounterRows.Counted>> matched = trouble.isEmpty()
                ? CounterRows.match(plan, requireNonNull(scope), counted, calls)
                : Measured.absent(trouble);
        if (!matched.isPresent()) {
            trouble = matched.reason();
            series.whyUncounted = trouble;
            return;
        }
        Map<Launch, Deque<Integer>> unmatched = byCall(timed)
                .collect(Collectors.groupingBy(row -> launchIn(timed, row), Collectors.toCollection(ArrayDeque::new)));
        for (CounterRows.Counted each : matched.get()) {
            int twin = requireNonNull(unmatched.get(launchIn(counted, each.launch())))
                    .remove();
            CounterRows.add(
                    new CounterRows.Counted(twin, each.values()), true, timed, timeline.countedRanges++, row -> {
                        series.counters
                                .computeIfAbsent(repeat, unused -> new Table(RowKind.COUNTER))
                                .add(row);
                        timeline.rows.accept(row);
                    });
        }
    }

    /** Frees the counters, whatever happened. */
    void close() {
        try {
            if (scope != null) {
                scope.stop();
            }
            edge();
        } catch (IllegalStateException reportedAtTheNextCut) {
            // What the work threw matters more.
        } finally {
            timeline.tap.hold(Set.of());
            timeline.tap.take();
            window.forgetCutsFrom(firstCut);
            if (!trouble.isEmpty()) {
                window.lastCut().missing.put(Capability.COUNTERS, trouble);
            }
        }
    }
}
