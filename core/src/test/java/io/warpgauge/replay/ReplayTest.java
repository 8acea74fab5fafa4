package io.warpgauge.replay;

import static io.warpgauge.replay.Direction.BACKWARD;
import static io.warpgauge.replay.Direction.FORWARD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReplayTest {
    private static Message to(int peer) {
        return Message.of(peer, 7, "world", 64);
    }

    /** Has up to nine processes, whose clocks disagree by more than a message takes. */
    private static Trace random(Random random) {
        TraceBuilder builder = Trace.builder();
        int processes = 1 + random.nextInt(9);
        long[] skew = random.longs(processes, 0, 50).toArray();
        for (long now = 0, left = random.nextInt(150); left > 0; left--, now += 4 + random.nextInt(3)) {
            int from = random.nextInt(processes);
            int peer = random.nextInt(processes);
            long at = now + skew[from];
            switch (random.nextInt(3)) {
                case 0 ->
                    builder.thread(from, random.nextInt(2))
                            .enter("r", at)
                            .call("launch", at, at + 1)
                            .work("k", 0, random.nextInt(2), at - 1, at + random.nextInt(9))
                            .leave("r", at + 2);
                default -> {
                    builder.thread(from, 0).send(at, to(peer));
                    builder.thread(peer, 0).receive(now + skew[peer] - 3, now + skew[peer] + 1, to(from));
                }
            }
        }
        return builder.build();
    }

    /** Each value digests all that the dependence lets it read, so any other order changes it. */
    private static List<Long> digests(Trace trace, Dependence dependence, Direction direction, int threads) {
        EventValues<Long> first = trace.newValues();
        EventValues<Long> second = trace.newValues();
        long[] running = new long[9];
        new Replay()
                .threads(threads)
                .both("first", TraceEvent.class, dependence, (event, way) -> {
                    long digest = event.index();
                    int slot = dependence == Dependence.FULL ? 0 : event.process();
                    if (dependence.compareTo(Dependence.ACROSS_PROCESSES) >= 0) {
                        Optional<? extends TraceEvent> other = way == FORWARD && event instanceof ReceiveEvent receive
                                ? receive.send()
                                : way == BACKWARD && event instanceof SendEvent send
                                        ? send.receive()
                                        : Optional.empty();
                        digest += other.map(end -> 17 * second.get(end).orElseThrow())
                                .orElse(0L);
                    }
                    if (dependence != Dependence.NONE) {
                        digest += 31 * running[slot];
                        running[slot] = digest;
                    }
                    if (event.index() % 7 == 0) {
                        LockSupport.parkNanos(1);
                    }
                    first.put(event, digest);
                })
                .both(
                        "second",
                        TraceEvent.class,
                        Dependence.NONE,
                        (event, way) -> second.put(event, first.get(event).orElseThrow() + 1))
                .run(trace, direction);
        return second.values();
    }

    @ParameterizedTest
    @EnumSource(Dependence.class)
    void aParallelReplayEqualsASequentialOne(Dependence dependence) {
        for (int seed = 0; seed < 100; seed++) {
            Trace trace = random(new Random(seed));
            for (Direction direction : Direction.values()) {
                assertThat(digests(trace, dependence, direction, 2 + seed % 3))
                        .as("seed %d, %s", seed, direction)
                        .hasSameSizeAs(trace.events())
                        .isEqualTo(digests(trace, dependence, direction, 1));
            }
            assertThat(trace.events())
                    .allMatch(event -> event.causes().stream()
                            .allMatch(cause -> cause.index() < event.index()
                                    && cause.effects().contains(event)));
        }
    }

    @ParameterizedTest
    @EnumSource(names = "FULL", mode = EnumSource.Mode.EXCLUDE)
    void whatTheDependenceAllowsRunsAtOnce(Dependence dependence) {
        TraceBuilder builder = Trace.builder();
        builder.thread(0, 0).call("a", 0, 1);
        builder.thread(1, 0).call("b", 2, 3);
        CountDownLatch both = new CountDownLatch(2);
        Replay replay = new Replay().threads(2).forward("meet", CallEvent.class, dependence, (call, way) -> {
            both.countDown();
            both.await();
        });

        assertTimeoutPreemptively(Duration.ofSeconds(30), () -> replay.run(builder.build(), FORWARD));
    }

    @Test
    void aProfileGivesTypedAndLinkedEventsBothWaysAgainAndAgain() {
        Trace trace = Trace.of(Profiles.window(100)
                .range("outer", 1, 0, 30)
                .range("inner", 1, 0, 30)
                .range("next", 1, 30, 30)
                .call("cudaLaunchKernel", 1, 0, 10)
                .causing()
                .call("cuLaunchKernel", 1, 2, 8)
                .causing()
                .add(RowKind.KERNEL, row -> row.span(12, 20).name("k").set(Column.STREAM, 7))
                .call("cuCtxSynchronize", 1, 11, 21)
                .unfinishedKernel("cut")
                .build());
        List<String> seen = new ArrayList<>();
        Replay replay = new Replay()
                .both(
                        "all",
                        TraceEvent.class,
                        Dependence.FULL,
                        (event, way) ->
                                seen.add(event.getClass().getSimpleName().replace("Event", " ") + event.name()))
                .forward(
                        "work",
                        WorkEvent.class,
                        Dependence.NONE,
                        (work, way) -> seen.add(work.launch().orElseThrow().name() + " on "
                                + work.launch().orElseThrow().thread() + " to " + work.stream()));
        replay.run(trace, FORWARD);
        List<String> forward = List.copyOf(seen);
        seen.clear();
        replay.run(trace, BACKWARD);
        assertThat(seen).hasSize(12).startsWith("Leave next").endsWith("Enter outer");
        seen.clear();
        replay.run(trace, FORWARD);

        assertThat(seen)
                .isEqualTo(forward)
                .containsExactly(
                        "Enter outer",
                        "Enter inner",
                        "Call cudaLaunchKernel",
                        "Call cuLaunchKernel",
                        "Call cuCtxSynchronize",
                        "Note synchronization",
                        "Work k",
                        "cudaLaunchKernel on 1 to 7",
                        "Return cuCtxSynchronize",
                        "Leave inner",
                        "Leave outer",
                        "Enter next",
                        "Leave next");
        assertThat(((EnterEvent) trace.events().get(0)).leave().index()).isEqualTo(9);
        assertThat(trace.events().get(7).causes())
                .extracting(TraceEvent::name)
                .containsExactly("cuCtxSynchronize", "k");
    }

    @ParameterizedTest
    @EnumSource(Dependence.class)
    void aCallbackThatThrowsIsReportedWithItsNameAndEventAndNothingHangs(Dependence dependence) {
        TraceBuilder builder = Trace.builder();
        builder.thread(0, 0).send(5, to(1));
        builder.thread(1, 0).receive(0, 6, to(0));
        IOException own = new IOException("own");
        Replay replay = new Replay().threads(2).forward("mine", SendEvent.class, dependence, (send, way) -> {
            throw own;
        });

        assertThatThrownBy(() -> replay.run(builder.build(), FORWARD))
                .isInstanceOf(ReplayException.class)
                .hasCause(own)
                .hasMessage(
                        "The callback \"mine\" threw java.io.IOException: own going forward, on SendEvent 0 (send) at 5 ns in process 0");
    }

    @Test
    void badInputIsNamed() {
        TraceBuilder builder = Trace.builder();
        TraceBuilder.Lane lane = builder.thread(0, 3).enter("a", 10);
        assertThatThrownBy(() -> lane.leave("b", 11))
                .hasMessage("\"b\" can't be left on thread 3 of process 0, where \"a\" is open");
        assertThatThrownBy(() -> lane.call("f", 9, 12)).hasMessageContaining("in order of time");
        assertThatThrownBy(() -> lane.call("f", 12, 11)).hasMessageContaining("before its start");
        assertThatThrownBy(builder::build).hasMessageContaining("\"a\" was never left");

        lane.leave("a", 10).receive(10, 11, to(1)).send(12, to(1));
        builder.thread(1, 0).receive(10, 11, to(0)).send(12, to(0));
        assertThatThrownBy(builder::build).hasMessageContaining("in a circle");
        Replay replay = new Replay().both("x", TraceEvent.class, Dependence.NONE, (event, way) -> {});
        assertThatThrownBy(() -> replay.backward("x", TraceEvent.class, Dependence.NONE, (event, way) -> {}))
                .hasMessageContaining("already registered");
    }
}
