package io.warpgauge.replay;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.store.CallKind;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.text.Arguments;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds a trace from your own events. Give each thread's events in order of time.
 *
 * <pre>{@code
 * TraceBuilder builder = Trace.builder();
 * builder.thread(0, 1).enter("step", 0).send(40, Message.of(1, 7, "world", 64)).leave("step", 50);
 * builder.thread(1, 1).receive(10, 45, Message.of(0, 7, "world", 64));
 * Trace trace = builder.build();
 * }</pre>
 *
 * <p>Messages of one sender, receiver, tag and communicator are matched in order, as MPI matches them.
 */
public final class TraceBuilder {
    private record Channel(int from, int to, int tag, String communicator) {}

    private record Key(int process, int device, long number) {}

    private final List<TraceEvent> events = new ArrayList<>();
    private final Map<Key, Lane> lanes = new LinkedHashMap<>();
    private boolean built;

    TraceBuilder() {}

    /** Returns a thread of a process, to add events to. */
    public Lane thread(int process, long thread) {
        Arguments.requireNotNegative("A process's number", process);
        return lanes.computeIfAbsent(new Key(process, 0, thread), key -> new Lane(process, thread));
    }

    /**
     * Returns the trace. It can be called once.
     *
     * @throws IllegalStateException if a range is still open, or if messages wait for one another in a circle
     */
    public Trace build() {
        requireNotBuilt();
        lanes.values().stream().filter(lane -> !lane.open.isEmpty()).findFirst().ifPresent(lane -> {
            throw new IllegalStateException(
                    "The range \"" + lane.open.getLast().name() + "\" was never left, on " + lane);
        });
        built = true;
        Map<Channel, Deque<SendEvent>> sent = new HashMap<>();
        Map<Key, WorkEvent> lastOnStream = new HashMap<>();
        List<TraceEvent> byTime = events.stream()
                .sorted(Comparator.comparingLong(TraceEvent::timeNanos))
                .toList();
        for (TraceEvent event : byTime) {
            if (event instanceof SendEvent send) {
                sent.computeIfAbsent(
                                channel(send.process(), send.message().peer(), send.message()),
                                key -> new ArrayDeque<>())
                        .addLast(send);
            } else if (event instanceof WorkEvent work) {
                work.waitFor(lastOnStream.put(new Key(work.process(), work.deviceId(), work.place.stream()), work));
            }
        }
        byTime.stream()
                .filter(ReceiveEvent.class::isInstance)
                .map(ReceiveEvent.class::cast)
                .sorted(Comparator.comparingLong(ReceiveEvent::enteredNanos))
                .forEachOrdered(receive -> {
                    SendEvent send = sent.getOrDefault(
                                    channel(receive.message().peer(), receive.process(), receive.message()),
                                    new ArrayDeque<>())
                            .pollFirst();
                    if (send != null) {
                        send.receive = receive;
                        receive.send = send;
                        receive.waitFor(send);
                    }
                });
        return new Trace(CausalOrder.of(events, true), Map.of());
    }

    private static Channel channel(int from, int to, Message message) {
        return new Channel(from, to, message.tag(), message.communicator());
    }

    private void requireNotBuilt() {
        if (built) {
            throw new IllegalStateException("The trace has been built. Start another with Trace.builder");
        }
    }

    /** One thread of one process. An event before its last is an {@link IllegalArgumentException}. */
    public final class Lane {
        private final int process;
        private final long thread;
        private final Deque<EnterEvent> open = new ArrayDeque<>();
        private @Nullable TraceEvent last;
        private @Nullable TraceEvent lastAction;
        private @Nullable CallEvent lastCall;

        private Lane(int process, long thread) {
            this.process = process;
            this.thread = thread;
        }

        /** Opens a named range, inside any that is open. */
        public Lane enter(String range, long nanos) {
            open.addLast(add(new EnterEvent(at(nanos, nanos), requireNonNull(range, "range"))));
            return this;
        }

        /** Closes the innermost open range, which must have this name. */
        public Lane leave(String range, long nanos) {
            EnterEvent innermost = open.peekLast();
            if (innermost == null || !innermost.name().equals(range)) {
                throw new IllegalArgumentException("\"" + range + "\" can't be left on " + this + ", where "
                        + (innermost == null ? "no range" : "\"" + innermost.name() + "\"") + " is open");
            }
            add(new LeaveEvent(innermost, at(nanos, nanos).startNanos()));
            open.removeLast();
            return this;
        }

        /** Adds a call that the thread made to the driver or the runtime. */
        public Lane call(String function, long startNanos, long endNanos) {
            lastCall =
                    act(new CallEvent(at(startNanos, endNanos), requireNonNull(function, "function"), CallKind.OTHER));
            return this;
        }

        /** Adds device work, which this thread's last call launched, if it has made one. */
        public Lane work(String name, int deviceId, long stream, long startNanos, long endNanos) {
            requireSpan(startNanos, endNanos);
            WorkEvent work = new WorkEvent(
                    new TraceEvent.Place(process, Row.ABSENT, stream, startNanos, endNanos, null, 0),
                    requireNonNull(name, "name"),
                    deviceId);
            work.launchedBy(lastCall);
            events.add(work);
            return this;
        }

        /** Adds a send, at the time when its call was entered. */
        public Lane send(long enteredNanos, Message message) {
            act(new SendEvent(at(enteredNanos, enteredNanos), requireNonNull(message, "message")));
            return this;
        }

        /** Adds a receive, with the times when its call was entered and when the message had arrived. */
        public Lane receive(long enteredNanos, long receivedNanos, Message message) {
            requireSpan(enteredNanos, receivedNanos);
            act(new ReceiveEvent(at(receivedNanos, receivedNanos), requireNonNull(message, "message"), enteredNanos));
            return this;
        }

        private TraceEvent.Place at(long startNanos, long endNanos) {
            requireSpan(startNanos, endNanos);
            if (last != null && startNanos < last.timeNanos()) {
                throw new IllegalArgumentException("An event at " + startNanos + " ns follows one at "
                        + last.timeNanos() + " ns on " + this + ". Give each thread's events in order of time");
            }
            return new TraceEvent.Place(process, thread, Row.ABSENT, startNanos, endNanos, null, 0);
        }

        private void requireSpan(long startNanos, long endNanos) {
            requireNotBuilt();
            if (endNanos < startNanos) {
                throw new IllegalArgumentException("An event on " + this + " ends at " + endNanos
                        + " ns, before its start at " + startNanos + " ns");
            }
        }

        private <T extends TraceEvent> T act(T event) {
            event.waitFor(lastAction);
            lastAction = event;
            return add(event);
        }

        private <T extends TraceEvent> T add(T event) {
            event.follows = last;
            last = event;
            events.add(event);
            return event;
        }

        @Override
        public String toString() {
            return "thread " + thread + " of process " + process;
        }
    }
}
