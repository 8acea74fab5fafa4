package io.warpgauge.internal.opencl;

import io.warpgauge.internal.host.EdgeThread;
import io.warpgauge.internal.host.Notes;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.spi.Counting;
import io.warpgauge.internal.spi.Instruments;
import io.warpgauge.internal.spi.Sampler;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.RowSink;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Cuts the process's OpenCL commands into windows. */
final class OpenClCollector implements Collector, Instruments {
    /** Another thread may be about to set a user event, so commands that wait for one are given this long. */
    private static final Duration LONGEST_HOLD = Duration.ofSeconds(2);

    private static final long SHORTEST_PAUSE_NANOS = 10_000;
    private static final long LONGEST_PAUSE_NANOS = 1_000_000;

    private final About about;
    private final Drainer drainer;
    private final EdgeThread edgeThread;

    private OpenClCollector(About about, Drainer drainer) {
        this.about = about;
        this.drainer = drainer;
        edgeThread = new EdgeThread(drainer::discardFromNow);
    }

    static OpenClCollector start(About about, Decoder decoder, Settings settings) {
        OpenClCollector collector = new OpenClCollector(about, new Drainer(decoder, new Notes(settings)));
        Bridge.record((long) settings.get(Setting.BUFFER_MEGABYTES) << 20);
        collector.drainer.start();
        collector.edgeThread.start();
        return collector;
    }

    @Override
    public About about() {
        return about;
    }

    @Override
    public Edge edge(Depth depth, RowSink next, Duration limit) {
        return edgeThread.call(
                () -> switch (depth) {
                    case WAIT -> {
                        awaitCommands(limit);
                        yield Edge.of(Bridge.nextCorrelation(), List.of());
                    }
                    case FLUSH -> {
                        drainer.drainTo(Bridge.NOW);
                        yield Edge.NOTHING;
                    }
                    case FULL -> {
                        Bridge.enterNewLoaders();
                        awaitCommands(limit);
                        yield drainer.finish(next);
                    }
                },
                limit,
                false);
    }

    /** Waits for the commands so far, and not for those that other threads go on enqueuing. */
    private void awaitCommands(Duration limit) {
        long mark = Bridge.mark();
        long longestHold = Math.min(LONGEST_HOLD.toNanos(), limit.toNanos() / 2);
        long lastMoved = System.nanoTime();
        for (long pause = SHORTEST_PAUSE_NANOS; !edgeThread.hasBrokenDown(); ) {
            Bridge.Progress progress = drainer.drainTo(mark);
            if (progress == Bridge.Progress.ENDED) {
                return;
            }
            if (progress != Bridge.Progress.HELD) {
                lastMoved = System.nanoTime();
            } else if (System.nanoTime() - lastMoved > longestHold) {
                Bridge.excuseHeld(mark);
                return;
            }
            if (progress != Bridge.Progress.MORE_TO_READ) {
                // The device may be the very core that this thread would spin on.
                LockSupport.parkNanos(pause);
                pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS);
            }
        }
    }

    @Override
    public long threadId() {
        return Bridge.thisThread();
    }

    @Override
    public Instruments instruments() {
        return this;
    }

    @Override
    public Counting count(CounterPlan plan, Duration limit) throws UnavailableException {
        throw OpenClBackend.noCounters();
    }

    @Override
    public void fillScratch(long bytes, Duration limit) throws UnavailableException {
        throw new UnavailableException("OpenCL has no way to evict a cache", "Repeat without flushing L2.");
    }

    @Override
    public Sampler sampler() throws UnavailableException {
        throw new UnavailableException("OpenCL has no sensors", "Watch the GPU with warpgauge monitor.");
    }
}
