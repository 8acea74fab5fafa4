package io.warpgauge.internal.cuda;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.cuda.decode.Decoder;
import io.warpgauge.internal.cuda.decode.HarnessFilter;
import io.warpgauge.internal.cuda.nvml.NvmlSampler;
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
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.internal.text.Units;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.internal.threads.Daemons;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;

/** Cuts the process's one CUPTI session into windows. */
final class CuptiCollector implements Collector, Instruments {
    private final KnownPools pools = new KnownPools();
    private final About about;
    private final Settings settings;
    private final Drainer drainer;

    private final EdgeThread edgeThread;

    // Only the edge thread uses these.
    private CuptiClock.Reading clock = CuptiClock.read();
    private RowSink sink = RowSink.DISCARD;
    private boolean begun;
    private final RangeProfiler counters;

    private CuptiCollector(
            Driver driver, Map<String, String> environment, Map<Capability, String> missing, Settings settings) {
        about = new About(driver.devices(), environment, missing);
        this.settings = settings;
        drainer = new Drainer(new Notes(settings));
        edgeThread = new EdgeThread(drainer::discardFromNow);
        counters = new RangeProfiler(Path.of(requireNonNull(environment.get("cuptiLibrary"))), driver.devices());
    }

    static CuptiCollector start(
            Driver driver, Map<String, String> environment, Map<Capability, String> missing, Settings settings) {
        CuptiCollector collector = new CuptiCollector(driver, environment, missing, settings);
        collector.drainer.start();
        collector.edgeThread.start();
        return collector;
    }

    @Override
    public About about() {
        return about;
    }

    @Override
    public Instruments instruments() {
        return this;
    }

    @Override
    public Optional<LongSupplier> knownPool() {
        return pools.rmm();
    }

    @Override
    public Optional<String> poolingLibrary() {
        return pools.library();
    }

    @Override
    public Sampler sampler() throws UnavailableException {
        return new NvmlSampler(settings, about.devices());
    }

    @Override
    public Counting count(CounterPlan plan, Duration limit) throws UnavailableException {
        long context = countersCall(() -> counters.prepare(plan), limit);
        return new Counting() {
            @Override
            public void begin() {
                edgeThread.call(Executors.callable(CounterBridge::push), limit, true);
            }

            @Override
            public void end() {
                edgeThread.call(Executors.callable(CounterBridge::pop), limit, true);
            }

            @Override
            public Counting.Result stop() throws UnavailableException {
                return countersCall(() -> counters.stop(plan, context), limit);
            }

            @Override
            public boolean endPass() {
                return edgeThread.call(CounterBridge::endPass, limit, true);
            }

            @Override
            public void startPass() {
                edgeThread.call(Executors.callable(CounterBridge::startPass), limit, true);
            }
        };
    }

    @Override
    public void fillScratch(long bytes, Duration limit) throws UnavailableException {
        int status = edgeThread.call(() -> Bridge.fillScratch(bytes), limit, true);
        if (status != 0) {
            throw new UnavailableException(
                    status < 0
                            ? "no CUDA context is left" + CuptiErrors.ofUnknownContext()
                            : "the driver gave " + Driver.describe(status),
                    "Keep the context alive between repeats, with " + Units.mebibytes(bytes) + " free.");
        }
    }

    /** A refusal or a bad request concerns the counters alone, and tracing goes on. */
    private <T> T countersCall(Callable<T> call, Duration limit) throws UnavailableException {
        FutureTask<T> task = new FutureTask<>(call);
        edgeThread.call(Executors.callable(task), limit, false);
        try {
            return Daemons.await(task, Duration.ZERO);
        } catch (ExecutionException | TimeoutException e) {
            if (e.getCause() instanceof UnavailableException refusal) {
                throw refusal;
            }
            if (e.getCause() instanceof IllegalArgumentException badRequest) {
                throw new IllegalArgumentException(badRequest.getMessage(), e);
            }
            throw edgeThread.breakDown(String.valueOf(e.getCause()), e);
        }
    }

    @Override
    public Edge edge(Depth depth, RowSink next, Duration limit) {
        return edgeThread.call(
                () -> {
                    failIfCuptiShutDown();
                    return switch (depth) {
                        case WAIT -> waitAlone();
                        case FLUSH -> flushAlone();
                        case FULL -> waitAndFlush(next);
                    };
                },
                limit,
                depth == Depth.WAIT);
    }

    private static Edge waitAlone() {
        long[] outcome = Bridge.synchronize();
        return Edge.of(outcome[0] < 0 ? Row.ABSENT : outcome[0], unsynchronized(outcome, 1));
    }

    private Edge flushAlone() {
        Bridge.flushFinished();
        return drainer.drainThen(decoder -> Edge.NOTHING);
    }

    @Override
    public long threadId() {
        return Bridge.currentThreadId();
    }

    private Edge waitAndFlush(RowSink next) {
        if (!begun) {
            HarnessFilter.ignoreCallsOf(Bridge.currentThreadId());
            Bridge.adoptActivePrimaryContexts();
            begun = true;
        }
        drainer.expectRecords();
        List<Loss> losses = takeBuffersBack();
        CuptiClock.Reading now = CuptiClock.read();
        ClockFit fit = clock.fitUntil(now);
        // Within a window the offset stays, so that its events keep their distances.
        if (next != sink || !fit.isSound()) {
            clock = now;
        }
        sink = next;
        Decoder.Stretch stretch = drainer.drainThen(decoder -> {
            countDrops(losses);
            decoder.setClockOffset(clock.offsetNanos());
            return decoder.finish(edgeThread.hasBrokenDown() ? RowSink.DISCARD : next);
        });
        failIfCuptiShutDown();
        losses.addAll(stretch.losses());
        for (long id : stretch.contexts()) {
            if (!Bridge.hasKnownContext(id)) {
                losses.add(Loss.unknown(
                        "context " + id + " did work but could not be synchronised" + CuptiErrors.ofUnknownContext()));
            }
        }
        // Any other loss may be of those very kernels, and says why.
        if (losses.isEmpty() && stretch.launchesWithoutKernels() > 0) {
            losses.add(new Loss(stretch.launchesWithoutKernels(), "CUPTI gave no kernel for launches that succeeded"));
        }
        int sighted = Bridge.takeBlindSpots();
        if ((sighted & Bridge.SIGHTED_CONDITIONAL_GRAPH) != 0) {
            losses.add(
                    Loss.unknown(
                            "a graph with conditional nodes ran, whose kernels are recorded only from CUPTI 12.8 and driver 565. Upgrade them"));
        }
        if ((sighted & Bridge.SIGHTED_DEVICE_GRAPH) != 0) {
            losses.add(
                    Loss.unknown(
                            "a graph ran while one could be launched from the device, and such launches give no records. Measure with the graphs launched from the host"));
        }
        Map<Capability, String> unseen = new EnumMap<>(Capability.class);
        if ((sighted & Bridge.SIGHTED_MANAGED_MEMORY) != 0) {
            unseen.put(Capability.MIGRATIONS, "managed memory was in use, and the pages that it moves aren't recorded");
        }
        if (stretch.unrecordedAllocations() > 0) {
            unseen.put(
                    Capability.ALLOCATIONS,
                    "CUPTI gave no record for a call that allocated, as it may not for pools and cuMemCreate");
        }
        return new Edge(Row.ABSENT, stretch.lastWorkEndNanos(), losses, fit, stretch.openRanges(), unseen);
    }

    private static List<Loss> takeBuffersBack() {
        long[] outcome = Bridge.settle();
        failIfCuptiShutDown();
        if (outcome[0] != 0) {
            // What stays behind would be counted in a later window.
            throw new IllegalStateException(
                    "CUPTI failed in cuptiActivityFlushAll with " + CuptiErrors.describe((int) outcome[0]));
        }
        List<Loss> losses = unsynchronized(outcome, 2);
        if (outcome[1] != 0) {
            losses.add(Loss.unknown("CUPTI held a buffer back although the GPU had finished, so it was forced out"));
        }
        return losses;
    }

    /** Reads pairs of a context and its status, from the given place. */
    private static List<Loss> unsynchronized(long[] outcome, int first) {
        List<Loss> losses = new ArrayList<>();
        for (int i = first; i < outcome.length; i += 2) {
            int status = (int) outcome[i + 1];
            if (status == Bridge.CONTEXT_CAPTURING) {
                losses.add(Loss.unknown(
                        "context " + outcome[i] + " was capturing a graph, and so could not be synchronised"));
            } else if (status != 0) {
                losses.add(Loss.unknown(
                        "synchronising context " + outcome[i] + " failed with " + Driver.describe(status)));
            }
        }
        return losses;
    }

    private void countDrops(List<Loss> losses) {
        long dropped = Bridge.takeDroppedRecords();
        if (dropped > 0) {
            losses.add(new Loss(dropped, "CUPTI dropped them"));
        } else if (dropped < 0) {
            losses.add(Loss.unknown(
                    "CUPTI failed in cuptiActivityGetNumDroppedRecords with " + CuptiErrors.describe((int) -dropped)));
        }
        long discarded = Bridge.takeDiscardedRecords();
        if (discarded > 0) {
            String cause = "they came faster than they could be decoded, and passed the cap of "
                    + settings.get(Setting.BUFFER_MEGABYTES)
                    + " MiB. Raise warpgauge.bufferMegabytes, or set warpgauge.detail=lean";
            losses.add(new Loss(discarded, cause));
            Warnings.once("The oldest GPU records were discarded: " + cause);
        }
    }

    private static void failIfCuptiShutDown() {
        Bridge.error(Bridge.fatalError()).ifPresent(error -> {
            throw new IllegalStateException("CUPTI shut itself down after a fatal error: " + error);
        });
    }

    @Override
    public void keepStacks(boolean wanted) {
        Notes.keepStacks(wanted);
    }
}
