package io.warpgauge.analysis;

import io.warpgauge.Measured;
import io.warpgauge.internal.Internal;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.text.Units;
import io.warpgauge.replay.CallEvent;
import io.warpgauge.replay.Dependence;
import io.warpgauge.replay.Direction;
import io.warpgauge.replay.EnterEvent;
import io.warpgauge.replay.EventValues;
import io.warpgauge.replay.LeaveEvent;
import io.warpgauge.replay.NoteEvent;
import io.warpgauge.replay.ReceiveEvent;
import io.warpgauge.replay.Replay;
import io.warpgauge.replay.ReturnEvent;
import io.warpgauge.replay.Trace;
import io.warpgauge.replay.TraceEvent;
import io.warpgauge.replay.WorkEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The chain of calls, device work and messages that decided when a trace ended, and how much later each other event could
 * have been. An event keeps the delay that it had after its last cause, so the host's own time between calls counts.
 *
 * <p>For one profile, the path covers its window exactly: it ends at the last device work, or at a later call in the window by a thread that launched some.
 *
 * <p>An event waits for the one before it on its thread or stream, its launch, the work behind a CUDA event that it waited on, and the
 * work that a blocking call covered. Three further links are inferred, since no profiler records them:
 *
 * <ul>
 *   <li>Work that starts over 50 µs late for no recorded reason, as on the legacy default stream or inside a graph, waited for work that
 *       ended just before it started: on its own device if there is any, and otherwise on another.
 *   <li>A thread that starts calling CUDA just after another has fallen silent was woken by it, as a worker is by its caller. Both
 *       silences must be over 50 µs and four times the delay between them, and the two threads must hardly ever be inside calls at once.
 *       Any other wait between threads shows as host code.
 *   <li>A migration of managed memory follows the kernel that was running, or else the last thing that the host or the device did.
 * </ul>
 */
public final class CriticalPath {
    /** What the path's time went on. */
    public enum Part {
        DEVICE_WORK,
        /** Inside calls to the driver or the runtime, waits aside. */
        HOST_CALLS,
        /** Between those calls. */
        HOST_CODE,
        /** From a launch or earlier work to the start of work, from its end to a wait's return, or from a send to its receive. */
        LATENCY,
        /** Such a delay beyond 250 µs, or before work whose launch wasn't recorded. */
        UNKNOWN
    }

    /** One event on the path. */
    public static final class Step {
        private final TraceEvent event;
        private final long nanos;
        private final long delayNanos;

        private Step(TraceEvent event, long nanos, long delayNanos) {
            this.event = event;
            this.nanos = nanos;
            this.delayNanos = delayNanos;
        }

        /** Returns the call, device work, return or message that is on the path. */
        public TraceEvent event() {
            return event;
        }

        /** Returns how much of the event's own time is on the path. */
        public Duration time() {
            return Duration.ofNanos(nanos);
        }

        /** Returns the host code or latency between the step before and this one. */
        public Duration delay() {
            return Duration.ofNanos(delayNanos);
        }

        @Override
        public String toString() {
            return event + ": " + Units.time(time()) + " after " + Units.time(delay());
        }
    }

    /**
     * A piece of the path in time.
     *
     * @param event the work or the call that it lies in, or for a delay the event that it led up to
     * @hidden
     */
    @Internal
    public record Stretch(long startNanos, long endNanos, Part part, TraceEvent event) {}

    private static final long LONGEST_LATENCY_NANOS = 250_000;

    /** The time that counts. A live window has holes where Warpgauge itself was at work. */
    private final @Nullable Intervals window;

    private final Intervals holes;
    private final Set<Measured<Long>> launchingThreads = new HashSet<>();
    private final EventValues<Long> ready;
    private final EventValues<Long> slack;
    private final List<Step> steps = new ArrayList<>();
    private final List<Stretch> stretches = new ArrayList<>();
    private final Map<Part, Long> parts = new EnumMap<>(Part.class);
    private @Nullable TraceEvent last;

    private CriticalPath(Trace trace) {
        ready = trace.newValues();
        slack = trace.newValues();
        Intervals own = trace.profiles().size() == 1
                ? trace.profiles().values().iterator().next().data().window()
                : Intervals.EMPTY;
        window = own.isEmpty() ? null : own;
        holes = own.isEmpty() ? own : Intervals.of(own.start(0), own.lastEnd()).minus(own);
    }

    /** Finds the critical path of a trace, and the slack of each of its events. */
    public static CriticalPath of(Trace trace) {
        CriticalPath path = new CriticalPath(trace);
        Replay passes = new Replay()
                .forward("ready", TraceEvent.class, Dependence.FULL, (event, direction) -> path.forward(event))
                .backward("slack", TraceEvent.class, Dependence.FULL, (event, direction) -> path.backward(event));
        passes.run(trace, Direction.FORWARD);
        passes.run(trace, Direction.BACKWARD);
        path.walkBack();
        return path;
    }

    private void forward(TraceEvent event) {
        if (event instanceof EnterEvent
                || event instanceof LeaveEvent
                || event instanceof NoteEvent
                || (event instanceof CallEvent call && call.outer().isPresent())) {
            return;
        }
        ready.put(
                event,
                event.causes().stream()
                        .mapToLong(cause -> release(cause, event))
                        .max()
                        .orElse(event.timeNanos()));
        if (event instanceof CallEvent call && !call.launched().isEmpty()) {
            launchingThreads.add(call.thread());
        }
        boolean canEnd = window == null
                || event instanceof WorkEvent
                || (ownEnd(event) <= window.lastEnd() && launchingThreads.contains(event.thread()));
        if (canEnd && (last == null || ownEnd(event) >= ownEnd(last))) {
            last = event;
        }
    }

    private void backward(TraceEvent event) {
        if (last != null && ready.get(event).isPresent() && event.timeNanos() <= ownEnd(last)) {
            long least = Math.max(0, elapsed(ownEnd(event), ownEnd(last)));
            for (TraceEvent effect : event.effects()) {
                Optional<Long> ofEffect = slack.get(effect);
                if (ofEffect.isPresent()) {
                    least = Math.min(
                            least,
                            ofEffect.get()
                                    + elapsed(
                                            release(event, effect),
                                            ready.get(effect).orElseThrow()));
                }
            }
            slack.put(event, least);
        }
    }

    /** A blocking call's time belongs to its return. */
    private static long ownEnd(TraceEvent event) {
        return event instanceof CallEvent call && call.returned().isPresent() ? call.timeNanos() : event.endNanos();
    }

    /** Returns when the cause stopped holding the effect back. Work can start before its launch returns. */
    private static long release(TraceEvent cause, TraceEvent effect) {
        long released = effect instanceof ReceiveEvent receive
                        && cause != receive.send().orElse(null)
                ? Math.max(ownEnd(cause), receive.enteredNanos())
                : ownEnd(cause);
        return Math.min(released, effect.timeNanos());
    }

    private long elapsed(long fromNanos, long toNanos) {
        return toNanos - fromNanos - holes.overlapNanos(fromNanos, toNanos);
    }

    private void walkBack() {
        long until = last == null ? 0 : ownEnd(last);
        if (last != null && window != null) {
            mark(until, window.lastEnd(), Part.HOST_CODE, last);
        }
        for (TraceEvent event = last; event != null; ) {
            TraceEvent effect = event;
            // Of causes that end together, device work is the one that a user can act on.
            TraceEvent cause = effect.causes().stream()
                    .max(Comparator.<TraceEvent>comparingLong(each -> release(each, effect))
                            .thenComparing(WorkEvent.class::isInstance))
                    .orElse(null);
            long start = Math.min(effect.timeNanos(), until);
            long causeEnd = Math.min(cause != null ? ownEnd(cause) : window != null ? window.start(0) : start, start);
            long own = mark(start, until, effect instanceof WorkEvent ? Part.DEVICE_WORK : Part.HOST_CALLS, effect);
            Part part = partOfDelay(cause, effect);
            long explainedUntil = part == Part.LATENCY && !(effect instanceof ReceiveEvent)
                    ? Math.min(start, causeEnd + LONGEST_LATENCY_NANOS)
                    : start;
            long delay =
                    mark(explainedUntil, start, Part.UNKNOWN, effect) + mark(causeEnd, explainedUntil, part, effect);
            steps.add(new Step(effect, own, delay));
            until = causeEnd;
            event = cause;
        }
        Collections.reverse(steps);
        Collections.reverse(stretches);
    }

    /** Puts what counts of this time on the path, which is built from its end, and returns how much that is. */
    private long mark(long fromNanos, long toNanos, Part part, TraceEvent event) {
        Intervals counted = window == null ? Intervals.of(fromNanos, toNanos) : window.clip(fromNanos, toNanos);
        for (int i = counted.size() - 1; i >= 0; i--) {
            if (counted.end(i) > counted.start(i)) {
                stretches.add(new Stretch(counted.start(i), counted.end(i), part, event));
            }
        }
        parts.merge(part, counted.totalNanos(), Long::sum);
        return counted.totalNanos();
    }

    private static Part partOfDelay(@Nullable TraceEvent cause, TraceEvent effect) {
        if (effect instanceof WorkEvent work && work.launch().isEmpty()) {
            return !work.isMigration() ? Part.UNKNOWN : Activity.isTouchedByHost(work) ? Part.HOST_CODE : Part.LATENCY;
        }
        if (effect instanceof ReturnEvent) {
            return cause instanceof CallEvent ? Part.HOST_CALLS : Part.LATENCY;
        }
        return effect instanceof WorkEvent
                        || (effect instanceof ReceiveEvent receive
                                && cause == receive.send().orElse(null))
                ? Part.LATENCY
                : Part.HOST_CODE;
    }

    /** Returns the steps, first to last. A trace with no calls, work or messages has none. */
    public List<Step> steps() {
        return Collections.unmodifiableList(steps);
    }

    /**
     * Returns the path's time in order, in pieces that don't overlap and that add up to each part.
     *
     * @hidden
     */
    @Internal
    public List<Stretch> stretches() {
        return Collections.unmodifiableList(stretches);
    }

    /** Returns how long the path is, which is the sum of its parts. */
    public Duration length() {
        return Duration.ofNanos(
                parts.values().stream().mapToLong(Long::longValue).sum());
    }

    /** Returns how much of the path's length went on one part, such as device work. */
    public Duration time(Part part) {
        return Duration.ofNanos(parts.getOrDefault(part, 0L));
    }

    /** Returns a part's share of the length. */
    public Measured<Double> percent(Part part) {
        return length().isZero()
                ? Measured.absent("the path has no length")
                : Measured.of(100.0 * time(part).toNanos() / length().toNanos());
    }

    /** Returns how much later an event of the trace could have been without the trace ending later. On the path it is zero. */
    public Measured<Duration> slack(TraceEvent event) {
        return slack.get(event)
                .map(nanos -> Measured.of(Duration.ofNanos(nanos)))
                .orElseGet(() ->
                        Measured.absent("only calls, device work and messages up to the end of the path have slack"));
    }

    @Override
    public String toString() {
        return "Critical path " + Units.time(length())
                + Arrays.stream(Part.values())
                        .filter(part -> percent(part).orElse(0.0) >= 0.05)
                        .sorted(Comparator.comparing(this::time).reversed())
                        .map(part -> Units.share(percent(part).get()) + "% " + Units.words(part))
                        .collect(Collectors.joining(", ", length().isZero() ? "" : ": ", ""));
    }
}
