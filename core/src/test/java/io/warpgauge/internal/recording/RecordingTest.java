package io.warpgauge.internal.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.GpuProfile;
import io.warpgauge.Measured;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.testing.FakeCollector;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RecordingTest {
    private static final Duration FLUSH = Duration.ofMillis(40);

    /** Has no GPU behind it, and takes long over each edge. */
    private static final class SlowCollector extends FakeCollector {
        @Override
        public Edge edge(Depth depth, RowSink next, Duration limit) {
            long until = System.nanoTime() + FLUSH.toNanos();
            while (depth == Depth.FULL && System.nanoTime() < until) {
                LockSupport.parkNanos(until - System.nanoTime());
            }
            return super.edge(depth, next, limit);
        }
    }

    private final SlowCollector collector = new SlowCollector();
    private final Gpu gpu = new Gpu(Measured.of(collector), Measured.absent("none"));
    private final Settings settings = Settings.of(Map.of(), Map.of(), Map.of());
    private final long startedNanos = System.nanoTime();
    private final Recording recording = Recording.start(gpu, settings, "the test", null);

    @AfterEach
    void stop() {
        recording.stop();
    }

    @Test
    void flushesAreLeftOutOfTheOuterWindow() {
        recording.measure(() -> {});
        recording.data();
        recording.stop();
        Duration elapsed = Duration.ofNanos(System.nanoTime() - startedNanos);

        assertThat(GpuProfile.fromData(recording.data()).window().get())
                .isLessThanOrEqualTo(elapsed.minus(FLUSH.multipliedBy(5)));
    }

    @Test
    void workBelongsToAWindowByOrderOfArrivalAndNotByItsTimes() {
        GpuProfile first = GpuProfile.fromData(recording.measure(() -> collector.sink.accept(new Row()
                .reset(RowKind.KERNEL)
                .span(startedNanos - 900, startedNanos - 800)
                .set(Column.DEVICE, 0)
                .name("early"))));
        GpuProfile second = GpuProfile.fromData(recording.measure(() -> {}));

        assertThat(first.busyTime(0).get()).hasNanos(100);
        assertThat(first.idlePercent().get()).isBetween(0.0, 100.0);
        assertThat(second.launchCount().get()).isZero();
        assertThat(GpuProfile.fromData(recording.data()).launchCount().get()).isEqualTo(1);
    }

    @Test
    void whatTheWorkThrowsComesOutUnchangedAndTheSessionGoesOn() {
        IOException own = new IOException("own");

        assertThatThrownBy(() -> recording.measure(() -> {
                    throw own;
                }))
                .isSameAs(own);
        assertThat(CompletableFuture.supplyAsync(() -> recording.measure(() -> {}))
                        .thenApply(GpuProfile::fromData)
                        .join()
                        .launchCount()
                        .get())
                .isZero();
    }

    @Test
    void useOutOfOrderIsAClearError() {
        assertThatThrownBy(() -> Recording.start(gpu, settings, "second", null))
                .hasMessageStartingWith("A GpuSession is already open on this thread, for the test.");
        assertThatThrownBy(
                        () -> recording.measure(() -> CompletableFuture.supplyAsync(() -> recording.measure(() -> {}))
                                .join()))
                .hasMessageContaining("is measuring");
        assertThatThrownBy(() -> recording.measure(recording::stop))
                .hasMessage("The GpuSession was closed while measure was still running");
        assertThatThrownBy(() -> recording.measure(() -> {}))
                .hasMessageStartingWith("measure was called after the GpuSession had closed.");
        assertThatThrownBy(() -> recording.openRange("late"))
                .hasMessageStartingWith("range was called after the GpuSession had closed.");
    }
}
