package io.warpgauge.internal.stacks;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A box of a flame graph: a method, a range or an operator, or at the tip the work that it launched. */
public final class Frame {
    /** What a box stands for. */
    public enum Kind {
        CODE,
        /** The line that made the call. */
        SITE,
        /** A method between that line and the driver. */
        BINDING,
        OWNER,
        WORK,
        UNKNOWN
    }

    private record Key(String name, Kind kind) {}

    public final String name;
    public final Kind kind;
    public final @Nullable Frame caller;
    private Map<Key, Frame> callees = Map.of();
    /** One for each measure. Only a tip has any of its own. */
    private final double[] totals;

    Frame(@Nullable Frame caller, String name, Kind kind, int measures) {
        this.caller = caller;
        this.name = name;
        this.kind = kind;
        totals = new double[measures];
    }

    Frame callee(String calleeName, Kind calleeKind) {
        callees = callees.isEmpty() ? new HashMap<>(2) : callees;
        return callees.computeIfAbsent(
                new Key(calleeName, calleeKind), key -> new Frame(this, calleeName, calleeKind, totals.length));
    }

    /** Call it only on a tip. */
    void add(int measure, double amount) {
        totals[measure] += amount;
    }

    /** Gives each box the sum of those that it calls. Call it once. */
    void sumUp() {
        for (Frame callee : callees.values()) {
            callee.sumUp();
            Arrays.setAll(totals, measure -> totals[measure] + callee.totals[measure]);
        }
    }

    public double total(int measure) {
        return totals[measure];
    }

    public boolean isTip() {
        return callees.isEmpty();
    }

    public List<Frame> callees() {
        return callees.values().stream()
                .sorted(Comparator.comparing((Frame frame) -> frame.name).thenComparing(frame -> frame.kind))
                .toList();
    }
}
