package io.warpgauge.internal.stacks;

import io.warpgauge.internal.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A caller whose GPU time grew between two runs.
 *
 * @param path the innermost caller, and then each outer one at which its stack parts from others
 */
public record Growth(List<String> path, double oldNanos, double newNanos) {
    private static final int MOST = 5;
    private static final int MOST_FRAMES = 4;

    /** A caller with less of all the growth is left to the one that called it. */
    private static final double LEAST_SHARE = 0.1;

    /** Less than this is within what unchanged runs vary by. */
    private static final double LEAST_RISE = 0.02;

    /** A helper of many small callers is named in place of their common caller if it has this much of its growth. */
    private static final double HELPERS_SHARE = 0.8;

    /** Returns the innermost callers that have much of the growth, the most first. The root is of {@link CallTree#ofBoth}. */
    public static List<Growth> in(Frame root) {
        Search search = new Search(root);
        search.collect(root, LEAST_SHARE * search.grown(root));
        return search.found.stream()
                .sorted(Comparator.comparingDouble(each -> -each.rise()))
                .limit(MOST)
                .toList();
    }

    private double rise() {
        return newNanos - oldNanos;
    }

    private static List<Frame> callers(Frame frame) {
        return frame.callees().stream()
                .filter(callee -> callee.kind != Frame.Kind.WORK && callee.kind != Frame.Kind.BINDING)
                .toList();
    }

    private static final class Search {
        final List<Growth> found = new ArrayList<>();
        private final Set<Frame> explained = new HashSet<>();
        private final Map<Frame, Double> before = new HashMap<>();

        Search(Frame root) {
            Map<List<String>, List<Frame>> alike = new HashMap<>();
            gatherTips(root, root, alike);
            alike.values().forEach(this::followMoves);
        }

        private static void gatherTips(Frame frame, Frame launcher, Map<List<String>, List<Frame>> alike) {
            if (frame.isTip()) {
                alike.computeIfAbsent(List.of(launcher.name, frame.name), key -> new ArrayList<>())
                        .add(frame);
            }
            boolean launches = frame.kind != Frame.Kind.BINDING;
            frame.callees().forEach(callee -> gatherTips(callee, launches ? frame : launcher, alike));
        }

        /** Work that a method still launches, under callers that were renamed or added, keeps its old time. */
        private void followMoves(List<Frame> tips) {
            double gone = tips.stream()
                    .mapToDouble(tip -> tip.total(1) == 0 ? tip.total(0) : 0)
                    .sum();
            double come = tips.stream()
                    .mapToDouble(tip -> tip.total(0) == 0 ? tip.total(1) : 0)
                    .sum();
            for (Frame tip : tips) {
                double old = come == 0
                        ? tip.total(0)
                        : tip.total(0) == 0 ? gone * tip.total(1) / come : tip.total(1) == 0 ? 0 : tip.total(0);
                for (Frame frame = tip; frame != null; frame = frame.caller) {
                    before.merge(frame, old, Double::sum);
                }
            }
        }

        private double old(Frame frame) {
            return before.getOrDefault(frame, 0.0);
        }

        private double rise(Frame frame) {
            return frame.total(1) - old(frame);
        }

        /** A caller that only exchanged one kernel for another has grown by the difference. */
        double grown(Frame frame) {
            List<Frame> inner = callers(frame);
            return Math.max(
                            0,
                            rise(frame) - inner.stream().mapToDouble(this::rise).sum())
                    + inner.stream().mapToDouble(this::grown).sum();
        }

        void collect(Frame frame, double least) {
            int first = found.size();
            callers(frame).forEach(callee -> collect(callee, least));
            double unexplained = rise(frame)
                    - found.subList(first, found.size()).stream()
                            .mapToDouble(Growth::rise)
                            .sum();
            if (frame.caller == null || unexplained < least || unexplained <= LEAST_RISE * old(frame)) {
                return;
            }
            Map<String, Growth> helpers = new LinkedHashMap<>();
            sumByMethod(frame, pathOf(frame), new HashSet<>(), helpers);
            found.add(helpers.values().stream()
                    .filter(helper -> helper.rise() >= HELPERS_SHARE * unexplained && helper.oldNanos < old(frame))
                    .min(Comparator.comparingDouble(Growth::oldNanos))
                    .orElseGet(() -> new Growth(pathOf(frame), old(frame), frame.total(1))));
            explained.add(frame);
        }

        /** A recursive method counts where it is outermost. */
        private void sumByMethod(Frame frame, List<String> outer, Set<String> open, Map<String, Growth> sums) {
            for (Frame callee : callers(frame)) {
                if (explained.contains(callee)) {
                    continue;
                }
                boolean isOutermost = open.add(callee.name);
                if (isOutermost) {
                    sums.merge(
                            callee.name,
                            new Growth(
                                    Stream.concat(Stream.of(callee.name), outer.stream())
                                            .toList(),
                                    old(callee),
                                    callee.total(1)),
                            (one, other) ->
                                    new Growth(one.path, one.oldNanos + other.oldNanos, one.newNanos + other.newNanos));
                }
                sumByMethod(callee, outer, open, sums);
                if (isOutermost) {
                    open.remove(callee.name);
                }
            }
        }
    }

    private static List<String> pathOf(Frame frame) {
        List<String> path = new ArrayList<>(List.of(frame.name));
        for (Frame outer = frame.caller;
                outer != null && outer.caller != null && path.size() < MOST_FRAMES;
                outer = outer.caller) {
            if (callers(outer.caller).size() > 1) {
                path.add(outer.name);
            }
        }
        return path;
    }

    @Override
    public String toString() {
        return String.join(", in ", path) + ": " + Units.nanos(oldNanos) + " to " + Units.nanos(newNanos)
                + (oldNanos > 0 ? ", " + Units.signed(100 * (newNanos / oldNanos - 1)) : " (new)");
    }
}
