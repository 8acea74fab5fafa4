package io.warpgauge.internal.recording;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.Measured;
import io.warpgauge.MemoryGauge;
import io.warpgauge.event.PauseEvent;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.testing.FakeCollector;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Windows, which tests and JMH open, and streams of parts, which the agent and Spark make, record the same things. */
class ProbesTest {
    private final FakeCollector collector = new FakeCollector();
    private final Gpu gpu = new Gpu(Measured.of(collector), Measured.absent("none"));
    private final Settings settings = Settings.of(Map.of(), Map.of(), Map.of());

    private ProfileData inAWindow(Runnable work) {
        RowStore rows = new RowStore();
        Window window = Window.open(gpu, settings, Origin.live("window", false, Map.of()), rows);
        work.run();
        window.close(System.nanoTime());
        return window.whole(rows.take());
    }

    private ProfileData inParts(Runnable work) {
        JoinedParts parts = new JoinedParts();
        PartStream stream = PartStream.start(gpu, settings, "stream", (part, settled) -> parts.add("", part));
        work.run();
        stream.stop();
        return parts.take(Origin.live("stream", false, Map.of()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void eachHasKernelsGaugesAndSafepoints(boolean isWindow) {
        AtomicLong pool = new AtomicLong();
        MemoryGauge gauge = MemoryGauge.register("pool", pool::get);
        Runnable work = () -> {
            collector.launch(3);
            pool.addAndGet(64);
            // Collecting this many live objects stops the JVM for well over the shortest pause that is seen.
            List<int[]> live =
                    Stream.generate(() -> new int[1]).limit(2_000_000).toList();
            try {
                System.gc();
                System.gc();
            } finally {
                Reference.reachabilityFence(live);
            }
        };
        GpuProfile profile = GpuProfile.fromData(isWindow ? inAWindow(work) : inParts(work));
        gauge.close();

        assertThat(profile.launchCount().get()).isEqualTo(3);
        assertThat(profile.leakedBytes().get()).isEqualTo(64);
        assertThat(profile.events(PauseEvent.class)).isNotEmpty();
    }
}
