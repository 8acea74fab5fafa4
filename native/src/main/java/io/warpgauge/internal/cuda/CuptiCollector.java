package io.warpgauge.internal.cuda;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.cuda.decode.Codes.ActivityFlag;
import io.warpgauge.internal.cuda.decode.Decoder;
import io.warpgauge.internal.cuda.nvml.NvmlSampler;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.spi.Counting;
import io.warpgauge.internal.spi.Sampler;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.internal.text.Units;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.internal.threads.Daemons;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Cuts the process's one CUPTI session into windows. */
final class CuptiCollector implements Collector {
    private final Driver driver;
    private final Map<String, String> environment;
    private final Map<Capability, String> missing;
    private final Settings settings;
    private final Drainer drainer;

    /** Every call that can block on the GPU is made here, so that the caller can give up on it. */
    private final ExecutorService edgeThread =
            Executors.newSingleThreadExecutor(task -> Daemons.thread("warpgauge-edge", task));

    // Only the edge thread uses these.
    private final Set<Long> destroyedContexts = new HashSet<>();
    private CuptiClock.Reading clock = CuptiClock.read();
    private RowSink sink = RowSink.DISCARD;
    private boolean begun;
    private final RangeProfiler counters;

    private volatile @Nullable String breakdown;

    private CuptiCollector(
            Driver driver, Map<String, String> environment, Map<Capability, String> missing, Settings settings) {
        this.driver = driver;
        this.environment = environment;
        this.missing = Map.copyOf(missing);
        this.settings = settings;
        drainer = new Drainer(new Notes(settings));
        counters = new RangeProfiler(Path.of(requireNonNull(environment.get("cuptiLibrary"))), driver.devices());
    }

    static CuptiCollector start(
            Driver driver, Map<String, String> environment, Map<Capability, String> missing, Settings settings) {
        CuptiCollector collector = new CuptiCollector(driver, environment, missing, settings);
        collector.drainer.start();
        return collector;
    }

    @Override
    public List<DeviceFacts> devices() {
        return driver.devices();
    }

    @Override
    public Map<String, String> environment() {
        return environment;
    }

    @Override
    public Map<Capability, String> missing() {
        return missing;
    }

    @Override
    public Sampler sampler() throws UnavailableException {
        return new NvmlSampler(settings, driver.devices());
    }

    @Override
    public Counting count(CounterPlan plan, Duration limit) throws UnavailableException {
        long context = countersCall(() -> counters.start(plan), limit);
        return stopLimit -> new Counting.Result(context, countersCall(() -> counters.stop(plan), stopLimit));
    }

    @Override
    public void fillScratch(long bytes, Duration limit) throws UnavailableException {
        int status = onEdgeThread(
                () -> {
                    beginOwnCalls();
                    return Bridge.fillScratch(bytes);
                },
                limit);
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
        onEdgeThread(Executors.callable(task), limit);
        try {
            return Daemons.await(task, Duration.ZERO);
        } catch (ExecutionException | TimeoutException e) {
            if (e.getCause() instanceof UnavailableException refusal) {
                throw refusal;
            }
            if (e.getCause() instanceof IllegalArgumentException badRequest) {
                throw new IllegalArgumentException(badRequest.getMessage(), e);
            }
            throw breakDown(String.valueOf(e.getCause()), e);
        }
    }

    @Override
    public Edge edge(RowSink next, Duration limit) {
        return onEdgeThread(() -> cut(next), limit);
    }

    private <T> T onEdgeThread(Callable<T> call, Duration limit) {
        if (breakdown != null) {
            throw new IllegalStateException("GPU recording broke down earlier in this JVM: " + breakdown);
        }
        try {
            return Daemons.await(edgeThread.submit(call), limit);
        } catch (TimeoutException e) {
            throw breakDown(
                    "the GPU did not finish its work within " + Units.time(limit)
                            + ". A kernel may be stuck; if it is only slow, raise warpgauge.syncTimeoutSeconds",
                    e);
        } catch (ExecutionException e) {
            throw breakDown(
                    e.getCause() instanceof IllegalStateException known
                            ? String.valueOf(known.getMessage())
                            : String.valueOf(e.getCause()),
                    e);
        }
    }

    private IllegalStateException breakDown(String why, Exception cause) {
        breakdown = why;
        drainer.discardFromNow();
        return new IllegalStateException("GPU recording broke down: " + why, cause);
    }

    private void beginOwnCalls() {
        long thread = Bridge.currentThreadId();
        drainer.withDecoder(decoder -> decoder.beginEdge(thread));
    }

    private Edge cut(RowSink next) {
        failIfCuptiShutDown();
        beginOwnCalls();
        if (!begun) {
            begun = true;
            Bridge.adoptActivePrimaryContexts();
        }
        List<Loss> losses = new ArrayList<>();
        Set<Long> accountedFor = synchronize(losses);
        failIfCuptiShutDown();
        flush();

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
            return decoder.finish(breakdown == null ? next : RowSink.DISCARD);
        });
        failIfCuptiShutDown();
        losses.addAll(stretch.losses());
        stretch.contexts().stream()
                .filter(id -> !accountedFor.contains(id) && !destroyedContexts.contains(id))
                .forEach(id -> losses.add(Loss.unknown(
                        "context " + id + " did work but could not be synchronised" + CuptiErrors.ofUnknownContext())));
        return new Edge(stretch.lastWorkEndNanos(), losses, fit);
    }

    private Set<Long> synchronize(List<Loss> losses) {
        Set<Long> accountedFor = new HashSet<>();
        int[] outcomes = Bridge.synchronizeContexts();
        for (int i = 0; i < outcomes.length; i += 2) {
            long id = Integer.toUnsignedLong(outcomes[i]);
            int status = outcomes[i + 1];
            accountedFor.add(id);
            if (status == Bridge.CONTEXT_DESTROYED) {
                destroyedContexts.add(id);
            } else if (status == Bridge.CONTEXT_CAPTURING) {
                losses.add(Loss.unknown("context " + id + " was capturing a graph, and so could not be synchronised"));
            } else if (status != 0) {
                losses.add(Loss.unknown("synchronising context " + id + " failed with " + Driver.describe(status)));
            }
        }
        return accountedFor;
    }

    /** A plain flush withholds any buffer with one unfinished record, and doesn't count it as dropped. */
    private static void flush() {
        int status = Bridge.flush(0);
        if (status != 0 || Bridge.outstandingBufferCount() > 0) {
            status = Bridge.flush(ActivityFlag.FLUSH_FORCED);
        }
        if (status != 0) {
            // What stays behind would be counted in a later window.
            throw new IllegalStateException(
                    "CUPTI failed in cuptiActivityFlushAll with " + CuptiErrors.describe(status));
        }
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
}
