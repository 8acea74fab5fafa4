package io.warpgauge.internal.history;

import io.warpgauge.internal.history.Levels.Level;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds lasting steps and slow creeps in the logarithms of times. The series is split into {@link Levels}. A flight of them in one
 * direction is a creep if a slope fits it better, and otherwise has a step between each two that lasted.
 */
final class Changes {
    /** A level has lasted if it held for this many runs. */
    static final int LASTING_RUNS = 5;

    private static final int STAIR_RUNS = 3;
    private static final int NEIGHBOURS = 10;
    private static final int COARSE_PLACES = 20;
    private static final double LEAST_CHANGE = Math.log(1.03);

    /** A change leaves at most this share of the misses that one level would. */
    private static final double MOST_LEFT = 0.75;

    /** A level, a straight line from one place to another, and a level. It fits the places from {@code start} to before {@code end}. */
    private record Ramp(int start, int end, int from, int until, double before, double after) {
        double at(int place) {
            double done = Math.max(0, Math.min(1, (place - from + 1.0) / (until - from + 1)));
            return before + done * (after - before);
        }
    }

    private final Levels fit;
    private final List<Change> found = new ArrayList<>();

    /** The last level that lasted. */
    private @Nullable Level settled;
    /** The short levels that count, as the times only went further the same way after them. */
    private final Set<Level> stairs = new HashSet<>();

    private Changes(long[] nanos) {
        fit = new Levels(Arrays.stream(nanos)
                .mapToDouble(time -> Math.log((double) Math.max(1, time)))
                .toArray());
    }

    /** Returns the changes in order. */
    static List<Change> in(long[] nanos) {
        Changes changes = new Changes(nanos);
        List<Level> levels = changes.fit.find();
        int first = 0;
        for (int i = 1; i < levels.size(); i++) {
            if (i == levels.size() - 1 || rise(levels, i) * rise(levels, i + 1) < 0) {
                changes.noteStairs(levels.subList(first + 1, i + 1));
                changes.explain(levels.subList(first, i + 1));
                first = i;
            }
        }
        return changes.found;
    }

    private void noteStairs(List<Level> flight) {
        int end = flight.get(flight.size() - 1).end();
        flight.stream()
                .filter(level -> level.end() - level.start() >= STAIR_RUNS && end - level.start() >= LASTING_RUNS)
                .forEach(stairs::add);
    }

    private static double rise(List<Level> levels, int to) {
        return levels.get(to).value() - levels.get(to - 1).value();
    }

    private void explain(List<Level> flight) {
        Level last = flight.get(flight.size() - 1);
        Optional<Ramp> creep = flight.size() < 2 ? Optional.empty() : creep(flight);
        if (creep.isPresent()) {
            reach(flight.get(0));
            add(creep.get());
            settled = last;
        } else if (flight.size() <= 2) {
            flight.forEach(this::reach);
        } else {
            int steepest = IntStream.range(1, flight.size())
                    .boxed()
                    .max(Comparator.comparingDouble(to -> Math.abs(rise(flight, to))))
                    .orElseThrow();
            explain(flight.subList(0, steepest));
            explain(flight.subList(steepest, flight.size()));
        }
    }

    /** A step begins where the level before it ends, whatever came between them. */
    private void reach(Level level) {
        Level before = settled;
        if (!level.hasLasted() && !stairs.contains(level)) {
            return;
        }
        settled = level;
        if (before != null && before.end() <= level.start()) {
            Ramp step = new Ramp(
                    Math.max(before.start(), before.end() - NEIGHBOURS),
                    Math.min(level.end(), level.start() + NEIGHBOURS),
                    before.end(),
                    level.start(),
                    before.value(),
                    level.value());
            if (stands(step)) {
                found.add(new Change(before.end(), before.end(), Math.exp(step.before), Math.exp(step.after)));
            }
        }
    }

    private Optional<Ramp> creep(List<Level> flight) {
        int start = flight.get(0).start();
        int end = flight.get(flight.size() - 1).end();
        if (end - start < 3 * LASTING_RUNS) {
            return Optional.empty();
        }
        Ramp best = bestRamp(start, end);
        // A slope has two ends to place, and a step one.
        double asLevels = flight.stream().mapToDouble(fit::misses).sum() + (flight.size() - 2.5) * fit.price;
        // Long steady stretches at either end would hide it among their own misses.
        Ramp near = ramp(
                Math.max(start, best.from - NEIGHBOURS), Math.min(end, best.until + NEIGHBOURS), best.from, best.until);
        return Optional.of(near)
                .filter(ramp -> misses(best) <= asLevels && stands(ramp) && end - ramp.from >= 2 * LASTING_RUNS);
    }

    /** Takes the best of a coarse grid, and then moves each end in turn to where it fits best. */
    private Ramp bestRamp(int start, int end) {
        int stride = Math.max(1, (end - start) / COARSE_PLACES);
        List<Ramp> coarse = new ArrayList<>();
        for (int from = start + 1; from + LASTING_RUNS < end; from += stride) {
            for (int until = end - 1; until >= from + LASTING_RUNS; until -= stride) {
                coarse.add(ramp(start, end, from, until));
            }
        }
        Ramp best = bestOf(coarse);
        for (int round = 0; round < 2; round++) {
            int until = best.until;
            int from = bestOf(IntStream.rangeClosed(start + 1, until - LASTING_RUNS)
                            .mapToObj(at -> ramp(start, end, at, until))
                            .toList())
                    .from;
            best = bestOf(IntStream.range(from + LASTING_RUNS, end)
                    .mapToObj(at -> ramp(start, end, from, at))
                    .toList());
        }
        return best;
    }

    private Ramp bestOf(List<Ramp> ramps) {
        double[] misses = ramps.stream().mapToDouble(this::misses).toArray();
        return ramps.get(IntStream.range(0, misses.length)
                .boxed()
                .min(Comparator.comparingDouble(place -> misses[place]))
                .orElseThrow());
    }

    private Ramp ramp(int start, int end, int from, int until) {
        return new Ramp(
                start,
                end,
                from,
                until,
                fit.of(start, from).value(),
                fit.of(until, end).value());
    }

    private boolean stands(Ramp ramp) {
        return Math.abs(ramp.after - ramp.before) >= LEAST_CHANGE
                && misses(ramp) <= MOST_LEFT * fit.misses(fit.of(ramp.start, ramp.end));
    }

    private double misses(Ramp ramp) {
        return fit.misses(ramp.start, ramp.end, ramp::at);
    }

    private void add(Ramp ramp) {
        found.add(new Change(ramp.from, ramp.until, Math.exp(ramp.before), Math.exp(ramp.after)));
    }
}
