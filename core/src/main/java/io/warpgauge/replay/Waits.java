package io.warpgauge.replay;

import io.warpgauge.CopyDirection;
import io.warpgauge.event.CopyEvent;
import io.warpgauge.event.DeviceEvent;
import io.warpgauge.event.MemoryKind;
import io.warpgauge.event.SynchronizationEvent;
import io.warpgauge.internal.figures.Search;
import io.warpgauge.internal.store.CallKind;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Joiner;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out what each blocking call and each stream waited for. Correlation ids rise in the order of the calls, so going
 * through them in that order shows what every stream held at each call.
 */
final class Waits {
    /** Device times are mapped to the host's clock, so work can seem to end just after the wait for it. */
    private static final long SKEW_NANOS = 20_000;

    /** A longer delay with no recorded cause is put down to the work that ended just before it did. */
    private static final long UNEXPLAINED_NANOS = 50_000;

    record StreamKey(int device, long stream) {
        static StreamKey of(WorkEvent work) {
            return new StreamKey(work.deviceId(), work.place.stream());
        }
    }

    /** What a synchronisation's record says that it waited on. */
    private record Target(SynchronizationEvent.Kind kind, long stream, long context) {}

    private record Step(long correlation, Runnable action) {}

    private final ProfileData data;
    private final List<WorkEvent> work;
    private final List<WorkEvent> byEnd;
    private final Map<Long, Target> targets = new HashMap<>();
    /** For each wait on an event, the call that recorded the event. */
    private final Map<Long, Long> recordOfWait = new HashMap<>();

    private final Map<Long, List<WorkEvent>> heldByRecord = new HashMap<>();
    private final Map<Long, Map<Integer, WorkEvent>> lastOnStream = new LinkedHashMap<>();
    private final Map<Long, Set<WorkEvent>> awaitedByStream = new HashMap<>();

    Waits(ProfileData data, List<WorkEvent> work) {
        this.data = data;
        this.work = work;
        byEnd = work.stream()
                .sorted(Comparator.comparingLong(WorkEvent::endNanos))
                .toList();
    }

    static long correlationOf(TraceEvent event) {
        return event.correlation;
    }

    /** Links the work, and returns the end of each blocking call. */
    List<ReturnEvent> link(List<CallEvent> calls) {
        List<Step> steps = new ArrayList<>();
        work.forEach(each -> steps.add(new Step(correlationOf(each), () -> enqueue(each))));
        Table eventWaits = data.table(RowKind.EVENT_WAIT);
        eventWaits.rows().forEach(row -> {
            long record = eventWaits.get(row, Column.RECORDED_BY);
            recordOfWait.put(eventWaits.correlation(row), record);
            steps.add(new Step(record, () -> heldByRecord.put(record, heldBy(eventWaits.get(row, Column.STREAM)))));
        });
        Table syncs = data.table(RowKind.SYNCHRONIZATION);
        syncs.rows().filter(row -> syncs.has(row, Column.CORRELATION)).forEach(row -> {
            long correlation = syncs.correlation(row);
            Target target = new Target(
                    syncs.constant(row, Column.WAIT, SynchronizationEvent.Kind.CONTEXT),
                    syncs.get(row, Column.STREAM),
                    syncs.get(row, Column.CONTEXT));
            targets.put(correlation, target);
            if (target.kind() == SynchronizationEvent.Kind.STREAM_WAIT) {
                steps.add(new Step(
                        correlation,
                        () -> awaitedByStream
                                .computeIfAbsent(target.stream(), key -> new LinkedHashSet<>())
                                .addAll(heldByEventOf(correlation))));
            }
        });
        List<ReturnEvent> returns =
                calls.stream().filter(Waits::blocks).map(ReturnEvent::new).toList();
        returns.forEach(returned -> steps.add(new Step(correlationOf(returned), () -> await(returned))));
        steps.sort(Comparator.comparingLong(Step::correlation));
        long lastProcess = 0;
        for (Step step : steps) {
            if (Joiner.processOf(step.correlation()) != lastProcess) {
                lastProcess = Joiner.processOf(step.correlation());
                lastOnStream.clear();
            }
            step.action().run();
        }
        work.forEach(this::explainDelay);
        return returns;
    }

    /** An asynchronous copy blocks too if its memory is pageable. */
    private static boolean blocks(CallEvent call) {
        if (call.kind() != CallKind.BLOCKING_COPY && call.kind() != CallKind.ASYNC_COPY) {
            return call.kind().isWait() || call.kind() == CallKind.BLOCKING_FREE;
        }
        return call.launched.stream()
                .anyMatch(copy -> copy.source().orElse(call.source().get()) instanceof CopyEvent details
                        && details.direction() != CopyDirection.DEVICE_TO_DEVICE
                        && (call.kind() == CallKind.BLOCKING_COPY
                                || (details.destination() == MemoryKind.PAGEABLE
                                        && copy.endNanos() <= call.endNanos() + SKEW_NANOS)
                                || (details.source() == MemoryKind.PAGEABLE && waitedForUpload(call, copy))));
    }

    /** An upload's call returns once the last piece is staged, which is before the copy ends. A small one's returns at once. */
    private static boolean waitedForUpload(CallEvent call, WorkEvent copy) {
        return copy.endNanos() <= call.endNanos()
                || (call.endNanos() - call.timeNanos() > UNEXPLAINED_NANOS
                        && copy.timeNanos() <= call.endNanos() + SKEW_NANOS);
    }

    private void enqueue(WorkEvent each) {
        Set<WorkEvent> awaited = awaitedByStream.remove(each.place.stream());
        if (awaited != null) {
            awaited.stream()
                    .filter(other -> other.endNanos() <= each.timeNanos() + SKEW_NANOS)
                    .forEach(each::waitFor);
        }
        lastOnStream
                .computeIfAbsent(each.place.stream(), key -> new TreeMap<>())
                .put(each.deviceId(), each);
    }

    private List<WorkEvent> heldBy(long stream) {
        return Stream.concat(
                        lastOnStream.getOrDefault(stream, Map.of()).values().stream(),
                        awaitedByStream.getOrDefault(stream, Set.of()).stream())
                .toList();
    }

    private List<WorkEvent> heldByEventOf(long waitCorrelation) {
        return heldByRecord.getOrDefault(recordOfWait.get(waitCorrelation), List.of());
    }

    private void await(ReturnEvent returned) {
        long correlation = correlationOf(returned);
        Target target = targets.get(correlation);
        List<WorkEvent> held = target == null
                ? returned.call().launched
                : switch (target.kind()) {
                    case CONTEXT ->
                        lastOnStream.values().stream()
                                .flatMap(devices -> devices.values().stream())
                                .filter(last -> isIn(last, target.context()))
                                .toList();
                    case EVENT -> heldByEventOf(correlation);
                    default -> target.stream() == Row.ABSENT ? List.of() : heldBy(target.stream());
                };
        held.stream()
                .filter(awaited -> awaited.endNanos() <= returned.timeNanos() + SKEW_NANOS
                        || (target == null && awaited.timeNanos() < returned.timeNanos()))
                .forEach(returned::waitFor);
        long knownUntil = returned.causes.stream()
                .filter(WorkEvent.class::isInstance)
                .mapToLong(TraceEvent::endNanos)
                .reduce(returned.call().timeNanos(), Math::max);
        boolean targetIsKnown = target != null
                && (target.kind() == SynchronizationEvent.Kind.CONTEXT
                        || target.stream() != Row.ABSENT
                        || recordOfWait.containsKey(correlation));
        if ((target != null && !targetIsKnown) || returned.timeNanos() - knownUntil > UNEXPLAINED_NANOS) {
            returned.waitFor(lastToEnd(knownUntil, returned.timeNanos(), other -> correlationOf(other) <= correlation));
        }
    }

    private static boolean isIn(WorkEvent work, long context) {
        return context == Row.ABSENT
                || ((DeviceEvent) work.source().get()).contextId().orElse(context) == context;
    }

    /** Covers the legacy default stream, a graph's edges, a full device, and waits that the recording leaves out. */
    private void explainDelay(WorkEvent each) {
        long ready = each.causes.isEmpty() ? Long.MAX_VALUE : Long.MIN_VALUE;
        for (TraceEvent cause : each.causes) {
            ready = Math.max(ready, cause.endNanos());
        }
        if (ready < each.timeNanos() - UNEXPLAINED_NANOS) {
            long from = each.timeNanos() - SKEW_NANOS;
            Predicate<WorkEvent> earlier = other -> other.timeNanos() < each.timeNanos();
            WorkEvent onItsDevice =
                    lastToEnd(from, each.timeNanos(), earlier.and(other -> other.deviceId() == each.deviceId()));
            // Another device's work can only have been waited for if its own process queued it first.
            each.waitFor(
                    onItsDevice != null
                            ? onItsDevice
                            : lastToEnd(
                                    from,
                                    each.timeNanos(),
                                    earlier.and(other -> other.correlation < each.correlation
                                            && Joiner.processOf(other.correlation)
                                                    == Joiner.processOf(each.correlation))));
        }
    }

    private @Nullable WorkEvent lastToEnd(long afterNanos, long untilNanos, Predicate<WorkEvent> fits) {
        for (int i = Search.first(byEnd, other -> other.endNanos() > untilNanos) - 1;
                i >= 0 && byEnd.get(i).endNanos() > afterNanos;
                i--) {
            if (fits.test(byEnd.get(i))) {
                return byEnd.get(i);
            }
        }
        return null;
    }
}
