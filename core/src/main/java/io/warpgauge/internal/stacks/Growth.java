package io.warpgauge.internal.stacks;

import io.warpgauge.internal.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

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

    /** Returns the innermost callers that have much of the growth, the most first. The root is of {@link CallTree#ofBoth}. */
    public static List<Growth> in(Frame root) {
        List<Growth> found = new ArrayList<>();
        collect(root, LEAST_SHARE * grown(root), found);
        return found.stream()
                .sorted(Comparator.comparingDouble(each -> each.oldNanos - each.newNanos))
                .limit(MOST)
                .toList();
    }

    private static double rise(Frame frame) {
        return frame.total(1) - frame.total(0);
    }

    private static List<Frame> callers(Frame frame) {
        return frame.callees().stream()
                .filter(callee -> callee.kind != Frame.Kind.WORK && callee.kind != Frame.Kind.BINDING)
                .toList();
    }

    /** A caller that only exchanged one kernel for another has grown by the difference. */
    private static double grown(Frame frame) {
        List<Frame> inner = callers(frame);
        return Math.max(
                        0,
                        rise(frame) - inner.stream().mapToDouble(Growth::rise).sum())
                + inner.stream().mapToDouble(Growth::grown).sum();
    }

    private static void collect(Frame frame, double least, List<Growth> found) {
        int before = found.size();
        callers(frame).forEach(callee -> collect(callee, least, found));
        double unexplained = rise(frame)
                - found.subList(before, found.size()).stream()
                        .mapToDouble(each -> each.newNanos - each.oldNanos)
                        .sum();
        if (frame.caller != null && unexplained >= least && unexplained > LEAST_RISE * frame.total(0)) {
            found.add(new Growth(pathOf(frame), frame.total(0), frame.total(1)));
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
