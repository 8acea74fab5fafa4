package io.warpgauge.internal.stacks;

import io.warpgauge.Measured;
import io.warpgauge.internal.figures.Allocations;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.figures.MemoryUse;
import io.warpgauge.internal.figures.Owners;
import io.warpgauge.internal.figures.WorkNames;
import io.warpgauge.internal.store.CallKind;
import io.warpgauge.internal.store.CallStack;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A profile's work under the Java stacks that launched it or, where it has none, under its ranges and operators. */
public final class CallTree {
    /** What the width of a box can stand for. Each adds up to the profile's own figure. */
    public enum Measure {
        GPU_TIME,
        LAUNCHES,
        BYTES_COPIED,
        WAITING_TIME,
        BYTES_AT_THE_PEAK,
        BYTES_LEAKED;

        @SuppressWarnings("EnumOrdinal") // it is stored nowhere
        public int place() {
            return ordinal();
        }
    }

    /** How much of a run's figure a row is, where the work was repeated. */
    public interface Share {
        double of(Table table, int row);
    }

    /** A profile, with the share of each row. */
    public record Run(ProfileData data, Share share) {}

    private static final Pattern LINE = Pattern.compile("\\([^()]*\\)$");

    private static final Pattern LAMBDAS_NUMBER = Pattern.compile("((?:lambda|anonfun).*)\\$\\d+$");

    /** Warpgauge's own frames, between a test and its work, say nothing of that work. */
    private static final Pattern OWN = Pattern.compile("io\\.warpgauge\\.(?:internal\\.|[A-Z])");

    private final ProfileData data;

    private final Frame root;
    private final boolean withLines;
    private final Callers callers;
    private final @Nullable Owners owners;
    private final Map<Callers.Caller, Frame> found = new HashMap<>();
    private final Map<CallStack, Frame> code = new HashMap<>();
    private final Map<String, String> shortNames = new HashMap<>();

    private CallTree(ProfileData data, Frame root, boolean withLines, boolean byOwner) {
        this.data = data;
        this.root = root;
        this.withLines = withLines;
        callers = new Callers(data);
        owners = byOwner || callers.isEmpty() ? new Owners(data) : null;
    }

    /** Returns the root, with a total for each {@link Measure}. */
    public static Frame of(ProfileData data) {
        CallTree tree =
                new CallTree(data, new Frame(null, "all", Frame.Kind.UNKNOWN, Measure.values().length), true, false);
        tree.addTime(Measure.GPU_TIME.place(), (table, row) -> 1);
        tree.addRows(data.table(RowKind.KERNEL), Measure.LAUNCHES.place(), row -> 1);
        Table copies = data.table(RowKind.COPY);
        tree.addRows(copies, Measure.BYTES_COPIED.place(), row -> (double) Math.max(0, copies.get(row, Column.BYTES)));
        Table calls = data.table(RowKind.API_CALL);
        tree.addRows(
                calls,
                Measure.WAITING_TIME.place(),
                row -> calls.isTimed(row)
                                && (CallKind.of(calls, row).isWait()
                                        || CallKind.of(calls, row) == CallKind.BLOCKING_COPY)
                        ? (double) calls.nanos(row)
                        : 0);
        tree.addMemory(Measure.BYTES_AT_THE_PEAK, Allocations.heldAtThePeak(data), MemoryUse.peakBytes(data));
        tree.addMemory(Measure.BYTES_LEAKED, Allocations.leaked(data), MemoryUse.leakedBytes(data));
        tree.root.sumUp();
        return tree.root;
    }

    /** Returns the root of both runs' GPU time, with the old as measure 0 and the new as 1. Lines and lambdas' numbers move between versions, so it has none. */
    public static Frame ofBoth(Run old, Run now) {
        Frame root = new Frame(null, "all", Frame.Kind.UNKNOWN, 2);
        boolean byOwner = old.data.table(RowKind.CALL_SITE).size() == 0
                || now.data.table(RowKind.CALL_SITE).size() == 0;
        new CallTree(old.data, root, false, byOwner).addTime(0, old.share);
        new CallTree(now.data, root, false, byOwner).addTime(1, now.share);
        root.sumUp();
        return root;
    }

    /** Returns whether any work in a tree has a stack or an owner. */
    public static boolean namesCallers(Frame root) {
        return root.callees().stream()
                .anyMatch(frame -> frame.kind != Frame.Kind.UNKNOWN || frame.name.equals(CallStack.CUT));
    }

    private void addTime(int measure, Share share) {
        for (Table table : data.has(Capability.TIMING) ? data.workTables() : List.<Table>of()) {
            addRows(table, measure, row -> table.isTimed(row) ? share.of(table, row) * (double) table.nanos(row) : 0);
        }
    }

    private void addRows(Table table, int measure, IntToDoubleFunction amount) {
        for (int row = 0; row < table.size(); row++) {
            double each = amount.applyAsDouble(row);
            if (each > 0) {
                callerOf(table.correlation(row))
                        .callee(tipName(table, row), Frame.Kind.WORK)
                        .add(measure, each);
            }
        }
    }

    private String tipName(Table table, int row) {
        return switch (table.kind()) {
            case KERNEL -> shortNames.computeIfAbsent(table.name(row), KernelNames::shortName);
            case COPY -> WorkNames.ofCopy(table, row);
            case API_CALL -> table.name(row);
            default -> Units.words(table.kind());
        };
    }

    /** A pool's gauge has no stacks. Where the driver's blocks are more than the figure, they are the pool's own, and would mislead. */
    private void addMemory(Measure measure, List<Allocations.Block> blocks, Measured<Long> figure) {
        long left = figure.orElse(0L);
        if (blocks.stream().mapToLong(Allocations.Block::bytes).sum() <= left) {
            for (Allocations.Block block : blocks) {
                callerOf(block.correlation())
                        .callee("allocation", Frame.Kind.WORK)
                        .add(measure.place(), (double) block.bytes());
                left -= block.bytes();
            }
        }
        if (left > 0) {
            root.callee("[memory pools, whose gauges have no stacks]", Frame.Kind.UNKNOWN)
                    .add(measure.place(), (double) left);
        }
    }

    private Frame callerOf(long correlation) {
        if (owners != null) {
            CallStack path = owners.of(correlation);
            return path == null
                    ? root.callee(
                            owners.isEmpty() ? "[no Java stack]" : "[outside every range and operator]",
                            Frame.Kind.UNKNOWN)
                    : frameOf(path);
        }
        return callers.of(correlation)
                .map(caller -> found.computeIfAbsent(caller, unused -> frameOf(caller)))
                .orElseGet(() -> root.callee("[no Java stack]", Frame.Kind.UNKNOWN));
    }

    /** The frames above the site are a binding's. */
    private Frame frameOf(Callers.Caller caller) {
        Deque<String> binding = new ArrayDeque<>();
        CallStack site = caller.stack();
        for (; site != null && !site.frame().equals(caller.site()); site = site.caller()) {
            binding.push(methodOf(site.frame()));
        }
        Frame frame = site == null
                ? root
                : withLines ? frameOf(site.caller()).callee(site.frame(), Frame.Kind.SITE) : frameOf(site);
        for (String method : binding) {
            frame = frame.callee(method, Frame.Kind.BINDING);
        }
        return frame;
    }

    private Frame frameOf(@Nullable CallStack stack) {
        if (stack == null) {
            return root;
        }
        if (owners == null && OWN.matcher(stack.frame()).lookingAt()) {
            return frameOf(stack.caller());
        }
        Frame frame = code.get(stack);

        if (frame == null) {
            frame = owners != null
                    ? frameOf(stack.caller()).callee(stack.frame(), Frame.Kind.OWNER)
                    : frameOf(stack.caller())
                            .callee(
                                    methodOf(stack.frame()),
                                    stack.frame().equals(CallStack.CUT) ? Frame.Kind.UNKNOWN : Frame.Kind.CODE);
            code.put(stack, frame);
        }
        return frame;
    }

    private String methodOf(String frame) {
        String method = LINE.matcher(frame).replaceFirst("");
        return withLines ? method : LAMBDAS_NUMBER.matcher(method).replaceFirst("$1");
    }
}
