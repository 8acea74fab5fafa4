package io.warpgauge.internal.stacks;

import io.warpgauge.internal.figures.Allocations;
import io.warpgauge.internal.figures.MemoryUse;
import io.warpgauge.internal.store.CallStack;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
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

        List<List<Allocations.Block>> bySite =
                largestFirst(leaked, block -> of(block.correlation()).map(Caller::site));
        List<String> lines = new ArrayList<>();
        int named = 0;
        long otherBytes = 0;
        long figure = MemoryUse.leakedBytes(data).orElse(Long.MAX_VALUE);
        for (List<Allocations.Block> blocks : bySite) {
            long bytes = bytesOf(blocks);
            // More than was leaked in all is a pool's own memory, which its gauge accounts for.
            if (bytes > figure) {
                continue;
            }
            if (named++ >= MOST_LEAKS) {
                otherBytes += bytes;
                continue;
            }
            List<List<Allocations.Block>> stacks = largestFirst(blocks, block -> of(block.correlation()));
            Optional<Caller> caller = of(stacks.get(0).get(0).correlation());
            lines.add(Units.bytes(bytes) + " in " + Units.count(blocks.size(), "allocation", "allocations")
                    + (caller.isEmpty()
                            ? " with no Java stack"
                            : stacks.size() == 1
                                    ? " from:"
                                    : " from one line. The largest of its " + Units.count(stacks.size())
                                            + " stacks is:"));
            caller.ifPresent(found -> lines.addAll(framesOf(found)));
        }
        if (named > MOST_LEAKS) {
            lines.add("and " + Units.bytes(otherBytes) + " from "
                    + Units.count(named - MOST_LEAKS, "more line", "more lines"));
        }
        return lines;
    }

    private static long bytesOf(List<Allocations.Block> blocks) {
        return blocks.stream().mapToLong(Allocations.Block::bytes).sum();
    }

    private static List<List<Allocations.Block>> largestFirst(
            List<Allocations.Block> blocks, Function<Allocations.Block, ?> key) {
        return blocks.stream()
                .sorted(Comparator.comparingLong(Allocations.Block::correlation))
                .collect(Collectors.groupingBy(key::apply, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingLong(group -> -bytesOf(group)))
                .toList();
    }

    /** A test's framework calls it by reflection, and is left out. */
    private static List<String> framesOf(Caller caller) {
        return caller.stack.frames().stream()
                .dropWhile(frame -> !frame.equals(caller.site))
                .takeWhile(
                        frame -> !frame.startsWith("java.lang.reflect.") && !frame.startsWith("jdk.internal.reflect."))
                .filter(frame -> !frame.startsWith("java.") && !frame.startsWith("jdk."))
                .limit(MOST_FRAMES)
                .map(frame -> "  at " + frame)
                .toList();
    }
}
