package io.warpgauge.analysis;

import io.warpgauge.GpuProfile;
import io.warpgauge.event.PauseEvent;
import io.warpgauge.event.SynchronizationEvent.Kind;
import io.warpgauge.internal.figures.CudaCalls;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.testing.Profiles;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A random CUDA program, run by CUDA's rules. It keeps the true graph of its vertices, with each edge's least time, and
 * gives the analyses only the records that a profiler would.
 */
final class RandomProgram {
    record Edge(int to, long nanos) {}

    final List<List<Edge>> edges = new ArrayList<>();
    final List<Long> times = new ArrayList<>();
    /** The vertex at which each kernel starts. */
    final Map<String, Integer> kernels = new HashMap<>();

    final GpuProfile profile;

    private record Recorded(long correlation, int stream, List<Integer> vertices) {}

    private final Random random;
    private final List<Consumer<Profiles>> records = new ArrayList<>();
    private final List<List<Integer>> streams = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    private int host = vertex(0, List.of());
    private long correlation;
    private Recorded event;

    RandomProgram(long seed, int steps) {
        random = new Random(seed);
        launch(0);
        for (int step = 0; step < steps; step++) {
            int stream = random.nextInt(streams.size());
            switch (random.nextInt(event == null ? 6 : 12)) {
                case 0 -> waitFor("cuStreamSynchronize", Kind.STREAM, stream, streams.get(stream));
                case 1, 2 -> {
                    call("cuEventRecord");
                    event = new Recorded(correlation, stream, List.copyOf(streams.get(stream)));
                }
                case 6 -> waitFor("cuEventSynchronize", Kind.EVENT, Row.ABSENT, event.vertices());
                case 7, 8, 9 -> {
                    call("cuStreamWaitEvent");
                    streams.get(stream).addAll(event.vertices());
                    wait(Kind.STREAM_WAIT, stream, times.get(host), times.get(host));
                }
                default -> launch(stream);
            }
        }
        waitFor(
                "cuCtxSynchronize",
                Kind.CONTEXT,
                Row.ABSENT,
                streams.stream().flatMap(List::stream).toList());
        Profiles all = Profiles.window(times.get(host));
        for (int pause = 0; pause < 3; pause++) {
            long at = random.nextLong(times.get(host));
            all.add(
                    RowKind.PAUSE,
                    row -> row.span(at, at + random.nextInt(9000)).set(Column.PAUSE, PauseEvent.Kind.GC));
            all.add(RowKind.FIRST_USE, row -> row.span(at / 2, at / 2 + random.nextInt(9000)));
        }
        Collections.shuffle(records, random);
        records.forEach(record -> record.accept(all));
        profile = all.build();
    }

    private int vertex(long nanos, List<Integer> after) {
        edges.add(new ArrayList<>());
        times.add(after.stream().mapToLong(times::get).max().orElse(0) + nanos);
        after.stream().distinct().forEach(from -> edges.get(from).add(new Edge(times.size() - 1, nanos)));
        return times.size() - 1;
    }

    private long call(String name, List<Integer> awaited) {
        int start = vertex(1 + random.nextInt(8000), List.of(host));
        host = vertex(
                1 + random.nextInt(5000),
                Stream.concat(Stream.of(start), awaited.stream()).toList());
        add(RowKind.API_CALL, name, times.get(start), times.get(host), ++correlation, Row.ABSENT);
        return times.get(start);
    }

    private void call(String name) {
        call(name, List.of());
    }

    private void launch(int stream) {
        call("cuLaunchKernel");
        int start = vertex(
                1 + random.nextInt(5000),
                Stream.concat(Stream.of(host), streams.get(stream).stream()).toList());
        int end = vertex(1 + random.nextInt(120_000), List.of(start));
        streams.get(stream).clear();
        streams.get(stream).add(end);
        kernels.put("k" + correlation, start);
        add(RowKind.KERNEL, "k" + correlation, times.get(start), times.get(end), correlation, stream);
    }

    private void waitFor(String name, Kind kind, long stream, List<Integer> awaited) {
        long start = call(name, awaited);
        wait(kind, stream, start, times.get(host));
    }

    private void wait(Kind kind, long stream, long start, long end) {
        long id = correlation;
        Recorded recorded = event;
        records.add(all -> all.add(
                RowKind.SYNCHRONIZATION,
                row -> row.span(start, end)
                        .set(Column.CORRELATION, id)
                        .set(Column.STREAM, stream)
                        .set(Column.WAIT, kind)));
        if (kind == Kind.EVENT || kind == Kind.STREAM_WAIT) {
            records.add(all -> all.add(
                    RowKind.EVENT_WAIT,
                    row -> row.set(Column.CORRELATION, id)
                            .set(Column.RECORDED_BY, recorded.correlation())
                            .set(Column.STREAM, recorded.stream())));
        }
    }

    private void add(RowKind kind, String name, long start, long end, long id, long stream) {
        records.add(all -> all.add(
                kind,
                row -> CudaCalls.named(row, name)
                        .span(start, end)
                        .set(Column.CORRELATION, id)
                        .set(Column.STREAM, stream)
                        .set(Column.THREAD, 1)));
    }

    /** Tries every path, and returns the longest through each vertex. */
    long[] longestThroughEach() {
        long[] longest = new long[times.size()];
        walk(0, 0, new ArrayDeque<>(), longest);
        return longest;
    }

    private void walk(int vertex, long length, Deque<Integer> path, long[] longest) {
        path.addLast(vertex);
        if (edges.get(vertex).isEmpty()) {
            path.forEach(on -> longest[on] = Math.max(longest[on], length));
        }
        edges.get(vertex).forEach(edge -> walk(edge.to(), length + edge.nanos(), path, longest));
        path.removeLast();
    }
}
