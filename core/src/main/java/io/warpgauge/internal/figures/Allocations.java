package io.warpgauge.internal.figures;

import io.warpgauge.event.MemoryKind;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.ToIntBiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The driver's allocations in a window, module statics aside.
 *
 * @param peakBytes the most device and managed memory that they held at once
 */
public record Allocations(
        long count, long leakedCount, long leakedBytes, long peakBytes, long peakPinnedBytes, long grownBytes) {
    private record Change(
            int part, long nanos, long correlation, long address, long bytes, boolean frees, boolean onHost) {}

    public static Allocations of(ProfileData data) {
        return ofEach(data, 1, (table, row) -> 0).get(0);
    }

    /** Returns the figures of each of so many parts. The function gives a row's part, or -1 for none. */
    public static List<Allocations> ofEach(ProfileData data, int parts, ToIntBiFunction<Table, Integer> partOf) {
        if (data.table(RowKind.ALLOCATION).size() == 0) {
            return Collections.nCopies(parts, new Allocations(0, 0, 0, 0, 0, 0));
        }
        Map<Integer, List<Change>> changes = inOrder(data, partOf).collect(Collectors.groupingBy(Change::part));
        return IntStream.range(0, parts)
                .mapToObj(part -> of(changes.getOrDefault(part, List.of())))
                .toList();
    }

    /** A block of memory, and the call that allocated it. */
    public record Block(long correlation, long bytes) {}

    /** Returns the blocks that were never freed. */
    public static List<Block> leaked(ProfileData data) {
        return blocks(live(inOrder(data, (table, row) -> 0).toList(), (block, frees) -> {}).stream());
    }

    /** Returns the blocks of device and managed memory that were held when most was. */
    public static List<Block> heldAtThePeak(ProfileData data) {
        List<Change> changes = inOrder(data, (table, row) -> 0).toList();
        long[] heldAndPeak = new long[2];
        List<Change> atThePeak = new ArrayList<>(1);
        live(changes, (block, frees) -> {
            heldAndPeak[0] += block.onHost ? 0 : frees ? -block.bytes : block.bytes;
            if (heldAndPeak[0] > heldAndPeak[1]) {
                heldAndPeak[1] = heldAndPeak[0];
                atThePeak.clear();
                atThePeak.add(block);
            }
        });
        return atThePeak.isEmpty()
                ? List.of()
                : blocks(
                        live(changes.subList(0, changes.lastIndexOf(atThePeak.get(0)) + 1), (block, frees) -> {})
                                .stream()
                                .filter(block -> !block.onHost));
    }

    private static List<Block> blocks(Stream<Change> allocations) {
        return allocations
                .map(change -> new Block(change.correlation, change.bytes))
                .toList();
    }

    /** The driver reuses addresses, so a free must meet the allocation that came before it. */
    private static Stream<Change> inOrder(ProfileData data, ToIntBiFunction<Table, Integer> partOf) {
        return Stream.concat(changes(data.table(RowKind.ALLOCATION), partOf), changes(data.table(RowKind.FREE), partOf))
                .sorted(Comparator.comparingLong(Change::nanos).thenComparingLong(Change::correlation));
    }

    /** Tells of each block as it is allocated and as it is freed, and returns those that are left. */
    private static List<Change> live(List<Change> changes, BiConsumer<Change, Boolean> listener) {
        Map<Long, Deque<Change>> live = new HashMap<>();
        for (Change change : changes) {
            Deque<Change> atAddress = live.computeIfAbsent(change.address(), address -> new ArrayDeque<>(1));
            Change block = change.frees() ? atAddress.pollFirst() : change;
            if (!change.frees()) {
                atAddress.addLast(change);
            }
            if (block != null) {
                listener.accept(block, change.frees());
            }
        }
        return live.values().stream().flatMap(Deque::stream).toList();
    }

    private static Allocations of(List<Change> changes) {
        // The first of each is the device's, and the second the host's.
        long[] held = new long[2];
        long[] peak = new long[2];
        long[] leaked = live(changes, (block, frees) -> {
                    int side = block.onHost() ? 1 : 0;
                    held[side] += frees ? -block.bytes() : block.bytes();
                    peak[side] = Math.max(peak[side], held[side]);
                })
                .stream()
                .mapToLong(Change::bytes)
                .toArray();
        return new Allocations(
                changes.stream().filter(change -> !change.frees()).count(),
                leaked.length,
                Arrays.stream(leaked).sum(),
                peak[0],
                peak[1],
                changes.stream()
                        .mapToLong(change -> change.frees() ? -change.bytes() : change.bytes())
                        .sum());
    }

    private static Stream<Change> changes(Table table, ToIntBiFunction<Table, Integer> partOf) {
        return table.rows()
                .filter(row -> !table.is(row, Column.MEMORY, MemoryKind.DEVICE_STATIC)
                        && !table.is(row, Column.MEMORY, MemoryKind.MANAGED_STATIC))
                .mapToObj(row -> new Change(
                        partOf.applyAsInt(table, row),
                        table.start(row),
                        table.correlation(row),
                        table.get(row, Column.ADDRESS),
                        Math.max(0, table.get(row, Column.BYTES)),
                        table.kind() == RowKind.FREE,
                        table.is(row, Column.MEMORY, MemoryKind.PINNED)));
    }
}
