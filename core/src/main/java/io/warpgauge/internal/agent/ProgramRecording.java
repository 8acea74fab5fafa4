package io.warpgauge.internal.agent;

import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.format.Spool;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.recording.PartStream;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.Instruments;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.internal.threads.Daemons;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The agent's work: it adds this JVM's GPU events to a {@link JvmSpool} each second, until the JVM exits or the time is up. */
final class ProgramRecording {
    private static final int BAD_INPUT = 2;
    private static final long PERIOD_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final AgentOptions options;
    private final JvmSpool spool;
    private final long fromNanos;
    private final long toNanos;
    /** A capture's edges are exact, so nothing is left out by its time. */
    private final boolean isCapture;

    private BooleanSupplier isWanted = () -> true;

    private Runnable afterwards = () -> {};
    private final CountDownLatch exiting = new CountDownLatch(1);
    private final Object ending = new Object();
    private @Nullable PartStream stream;
    private boolean used;

    private ProgramRecording(AgentOptions options, boolean isCapture) throws IOException {
        this.isCapture = isCapture;
        this.options = options;
        spool = JvmSpool.create(options.output());
        fromNanos = System.nanoTime() + options.skip().toNanos();
        toNanos = options.duration().map(time -> fromNanos + time.toNanos()).orElse(Long.MAX_VALUE);
    }

    /** What an agent throws aborts the JVM with a crash report, so bad input gets one line and an exit status. */
    static void start(String text) {
        try {
            AgentOptions options = AgentOptions.parse(text);
            Settings settings = Settings.current();
            if (settings.is(Setting.ENABLED) || !options.joins()) {
                // Made first, so that whoever started this JVM learns of it even if it can't be recorded.
                ProgramRecording recording = new ProgramRecording(options, false);
                Gpu.backend(settings).leaveBindingsAlone();
                Gpu gpu = Gpu.attach(settings, Detail.FULL);
                recording.record(gpu, settings);
                gpu.failIfRequiredAndMissing(settings);
            }
        } catch (IllegalArgumentException | IllegalStateException | IOException | UnavailableException e) {
            System.err.println("warpgauge: " + e.getMessage());
            System.exit(BAD_INPUT);
        }
    }

    /** Records from now for so long, and then leaves only the collector, which discards what it gets. */
    static ProgramRecording capture(
            Gpu gpu, Settings settings, Path folder, Duration duration, BooleanSupplier isWanted) throws IOException {
        ProgramRecording recording = new ProgramRecording(
                new AgentOptions(folder, Duration.ZERO, Optional.of(duration), Optional.empty(), false), true);
        Instruments instruments = gpu.collector().get().instruments();
        recording.afterwards = () -> instruments.keepStacks(Settings.current().is(Setting.CALL_SITES));
        instruments.keepStacks(settings.is(Setting.CALL_SITES));
        recording.isWanted = isWanted;
        try {
            // This takes away the records from before the stacks were kept, and the time that a first start needs.
            PartStream.start(gpu, settings, "", (part, settled) -> {}).stop();
            recording.record(gpu, settings);
        } catch (RuntimeException e) {
            recording.afterwards.run();
            Files.delete(recording.spool.file());
            throw e;
        }
        return recording;
    }

    boolean isRecording() {
        synchronized (ending) {
            return stream != null;
        }
    }

    private void record(Gpu gpu, Settings settings) throws IOException {
        String name = programName();
        if (!gpu.collector().isPresent()) {
            Spool.append(
                    spool.file(),
                    Spool.pack(ProfileData.unavailable(
                            Origin.live(name, false, Map.of()), gpu.collector().reason())));
            finish(!options.joins());
            return;
        }
        PartStream started = PartStream.start(gpu, settings, name, (part, settled) -> keep(part));
        synchronized (ending) {
            stream = started;
        }
        if (!isCapture) {
            Daemons.firstAtExit("warpgauge-agent-exit", this::end);
        }
        Daemons.thread("warpgauge-agent", () -> follow(started)).start();
    }

    private static String programName() {
        String main = System.getProperty("sun.java.command", "").split(" ", 2)[0];
        return main.isEmpty() ? "java" : main.substring(main.lastIndexOf('/') + 1);
    }

    private void follow(PartStream started) {
        Runnable checkpoint = Daemons.surviving("Saving GPU records", () -> started.edge(Collector.Depth.FLUSH));
        long untilNanos = isCapture ? System.nanoTime() + toNanos - fromNanos : toNanos;
        while (System.nanoTime() < untilNanos) {
            try {
                // Whoever joins a spool removes it, and wants no more.
                if (!Files.exists(spool.file()) || !isWanted.getAsBoolean()) {
                    break;
                }
                if (exiting.await(
                        isCapture ? Math.min(PERIOD_NANOS, untilNanos - System.nanoTime()) : PERIOD_NANOS,
                        TimeUnit.NANOSECONDS)) {
                    return;
                }
                checkpoint.run();
            } catch (InterruptedException byALeakCheck) {
                // The program goes on, and so must its recording.
            } catch (OutOfMemoryError full) {
                Daemons.waitForHeap();
            }
        }
        end();
    }

    /** A part with no records is kept too. Its time was idle, or holds work whose records come later. */
    private synchronized void keep(ProfileData whole) {
        ProfileData part = inTime(whole);
        used |= DeviceWork.showsUse(part);
        try {
            byte[] packed = Spool.pack(part);
            if (Files.exists(spool.file())) {
                Spool.append(spool.file(), packed);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ProfileData inTime(ProfileData whole) {
        if (options.skip().isZero() && options.duration().isEmpty()) {
            return whole;
        }
        ProfileData part = whole.withOrigin(whole.origin().with(Origin.SLICE, "true"));
        if (isCapture) {
            return part;
        }
        Map<RowKind, Table> kept = new EnumMap<>(RowKind.class);
        part.tables()
                .forEach((kind, table) ->
                        kept.put(kind, table.select(table.rows().filter(row -> isInTime(table, row)))));
        return part.withEvents(part.window().clip(fromNanos, toNanos), kept, part.losses());
    }

    private boolean isInTime(Table table, int row) {
        if (!table.has(row, Column.START)) {
            return System.nanoTime() >= fromNanos;
        }
        return table.start(row) < toNanos
                && (table.kind() == RowKind.RANGE ? table.end(row) : table.start(row)) >= fromNanos;
    }

    void end() {
        exiting.countDown();
        synchronized (ending) {
            PartStream stopping = stream;
            stream = null;
            if (stopping == null) {
                return;
            }
            try {
                stopping.stop();
            } catch (IllegalStateException breakdown) {
                Warnings.once(String.valueOf(breakdown.getMessage()));
            }
            afterwards.run();
            try {
                finish(wasUsed());
            } catch (IOException e) {
                Warnings.once("The GPU recording was not saved. " + e.getMessage());
            }
        }
    }

    private synchronized boolean wasUsed() {
        return used;
    }

    private void finish(boolean worthKeeping) throws IOException {
        if (!worthKeeping) {
            Files.deleteIfExists(spool.file());
        } else if (Files.exists(spool.file())) {
            Spool.end(spool.file());
            if (options.joins()) {
                new RecordingFolder(options.output())
                        .save(
                                spool,
                                options.range(),
                                saved -> System.err.println("[warpgauge] The GPU profile is " + saved.file()));
            }
        }
    }
}
