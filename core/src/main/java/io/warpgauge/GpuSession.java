package io.warpgauge;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.Internal;
import io.warpgauge.internal.agent.ChildJvms;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.recording.GpuTurn;
import io.warpgauge.internal.recording.Recording;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.text.Arguments;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Records the GPU work of the whole process, from any thread and through any CUDA binding.
 *
 * <p>A {@code @GpuProfiled} test takes its session as a parameter. Other code opens one:
 *
 * <pre>{@code
 * try (GpuSession gpu = GpuSession.open()) {
 *     GpuProfile profile = gpu.measure(() -> model.predict(batch));
 * }
 * }</pre>
 *
 * <p>Without a GPU the work still runs, and the profile's figures are absent with the reason.
 */
public final class GpuSession implements AutoCloseable {
    private final Supplier<Recording> recording;
    private final @Nullable Runnable release;

    private GpuSession(Supplier<Recording> recording, @Nullable Runnable release) {
        this.recording = recording;
        this.release = release;
    }

    /**
     * Starts recording, once no other session on this machine is using the GPU.
     *
     * @throws IllegalArgumentException if a {@code warpgauge.*} setting is unknown or malformed
     * @throws IllegalStateException if this thread has a session open, or if there is no GPU and {@code
     *     warpgauge.required} is true
     */
    public static GpuSession open() {
        Settings settings = Settings.current();
        Gpu gpu = Gpu.attach(settings, Detail.FULL);
        gpu.failIfRequiredAndMissing(settings);
        String name = "session on thread " + Thread.currentThread().getName();
        GpuTurn turn = GpuTurn.take(gpu, settings, name);
        try {
            Recording opened = Recording.start(gpu, settings, name, null);
            return new GpuSession(() -> opened, turn::release);
        } catch (RuntimeException | Error e) {
            turn.release();
            throw e;
        }
    }

    /**
     * Returns a session that uses whichever recording the supplier has at the time, and that users can't close.
     *
     * @hidden
     */
    @Internal
    public static GpuSession managed(Supplier<Recording> recording) {
        return new GpuSession(recording, null);
    }

    /** Returns whether GPU work is being recorded. */
    public boolean isAvailable() {
        return recording.get().isAvailable();
    }

    /**
     * Runs the work and returns the profile of that alone. It waits for the GPU to finish both before and after.
     *
     * @throws E whatever the work throws, unchanged
     */
    public <E extends Throwable> GpuProfile measure(GpuWork<E> work) throws E {
        Recording current = recording.get();
        return GpuProfile.fromData(current.measure(requireNonNull(work, "work")), current.scope());
    }

    /**
     * Warms the work up, and then measures it again and again until its median time is known to 1%, for at most 5 s. It
     * must be safe to repeat. Without a GPU it runs once.
     *
     * @throws E whatever the work throws, unchanged
     */
    public <E extends Throwable> RepeatedProfile repeat(GpuWork<E> work) throws E {
        return repeat(Repeats.defaults(), work);
    }

    /**
     * Runs the work again and again, measuring each time, so it must be safe to repeat. Without a GPU it runs once. If a test repeats work, its baseline has the times of the kept repeats alone, and work that looks slower than that baseline is measured a second time, which then stands.
     *
     * @throws IllegalStateException if L2 should be flushed and can't be
     * @throws E whatever the work throws, unchanged
     */
    public <E extends Throwable> RepeatedProfile repeat(Repeats repeats, GpuWork<E> work) throws E {
        return repeated(repeats, null, work);
    }

    /**
     * Times the work as {@link #repeat(GpuWork)} does, and then runs it up to six more times under hardware counters. It returns one typical
     * run, with true times, in which each kernel has a {@link KernelStats#diagnosis}. Where counters can't be had, that is absent with the
     * cause and the cure.
     *
     * <pre>{@code assertThat(gpu.diagnose(transpose::launch)).kernel("transpose").hasNoFinding(BANK_CONFLICTS);}</pre>
     *
     * @throws IllegalStateException if the work doesn't launch the same kernels each time
     * @throws E whatever the work throws, unchanged
     */
    public <E extends Throwable> GpuProfile diagnose(GpuWork<E> work) throws E {
        return diagnose(Repeats.defaults(), work);
    }

    /** Diagnoses the work as {@link #diagnose(GpuWork)} does. The set-up step of the repeats also runs before each pass of the counters. */
    public <E extends Throwable> GpuProfile diagnose(Repeats repeats, GpuWork<E> work) throws E {
        return diagnose(repeats, CounterRequest.perKernel(), work);
    }

    /**
     * Diagnoses the work as {@link #diagnose(Repeats, GpuWork)} does, and also collects the request's metrics for each kernel, in as many
     * passes as they take.
     *
     * @throws IllegalArgumentException if a metric is unknown
     */
    public <E extends Throwable> GpuProfile diagnose(Repeats repeats, CounterRequest request, GpuWork<E> work)
            throws E {
        return repeated(repeats, request.withDiagnosis(), work).typical();
    }

    private <E extends Throwable> RepeatedProfile repeated(
            Repeats repeats, @Nullable CounterPlan counters, GpuWork<E> work) throws E {
        Recording current = recording.get();
        requireNonNull(repeats, "repeats");
        requireNonNull(work, "work");
        return current.<RepeatedProfile, E>repeating(() -> {
            RepeatedProfile repeated = Repeater.run(current, repeats, counters, work);
            current.remark(repeated.count() == 0 ? "" : repeated.toString());
            return repeated;
        });
    }

    /** Has two pieces of work take turns, as {@link #interleave(Repeats, GpuWork, GpuWork)} does with {@link Repeats#defaults()}. */
    public <E extends Throwable> Interleaved interleave(GpuWork<? extends E> first, GpuWork<? extends E> second)
            throws E {
        return interleave(Repeats.defaults(), first, second);
    }

    /**
     * Has two pieces of work take turns, measuring each time, until the ratio of their times is precise. This compares
     * them with no baseline, and whatever drifts in the meantime affects both alike. Without a GPU each runs once.
     *
     * @throws E whatever either throws, unchanged
     */
    public <E extends Throwable> Interleaved interleave(
            Repeats repeats, GpuWork<? extends E> first, GpuWork<? extends E> second) throws E {
        Recording current = recording.get();
        requireNonNull(repeats, "repeats");
        requireNonNull(first, "first");
        requireNonNull(second, "second");
        return current.<Interleaved, E>repeating(() -> {
            Interleaved both = Interleaved.<E>run(current, repeats, first, second);
            current.remark(both.speedup().isPresent() ? both.toString() : "");
            return both;
        });
    }

    /**
     * Runs the work once under the default hardware counters, counted over the whole of it, so warm up first. Counters
     * distort times, so this profile has none. Where counters can't be had, the work still runs, and they are absent
     * with the cause and the cure.
     *
     * @throws E whatever the work throws, unchanged
     */
    public <E extends Throwable> GpuProfile measureCounters(GpuWork<E> work) throws E {
        return measureCounters(CounterRequest.region(), work);
    }

    /**
     * Runs the work once under the hardware counters of the context that was used last, so warm up first. Counters distort times, so this profile has none, nor has any that includes it. Where counters can't be had, the work still runs, and they are absent with the cause and the cure.
     *
     * @throws IllegalArgumentException before the work runs, if a metric is unknown or they need several passes, as only {@link #diagnose} allows
     * @throws E whatever the work throws, unchanged
     */
    public <E extends Throwable> GpuProfile measureCounters(CounterRequest request, GpuWork<E> work) throws E {
        Recording current = recording.get();
        return GpuProfile.fromData(current.measure(request.plan(), requireNonNull(work, "work")), current.scope());
    }

    /**
     * Counts the GPU work of each JVM that the builder starts, or that those start, as this session's own. They need none of
     * Warpgauge's jars. A JVM's work belongs to the measurement in which it ends, so wait for it there: while it runs, or if
     * it is killed, the profile is incomplete.
     *
     * <pre>{@code gpu.include(new ProcessBuilder("java", "-jar", "train.jar")).start().waitFor();}</pre>
     *
     * @return the builder, with a Java agent in its {@code JAVA_TOOL_OPTIONS}, or unchanged if there is no GPU
     * @throws IllegalStateException if this session repeats work
     */
    public ProcessBuilder include(ProcessBuilder child) {
        Recording current = recording.get();
        if (current.isAvailable()) {
            current.guests(ChildJvms.class, ChildJvms::new).include(child, current.environment());
        }
        return child;
    }

    /** Names a buffer for the memory table of this session's later profiles. A name that is given again takes the new size. */
    public void declareBuffer(String name, long bytes) {
        requireName("A buffer", name);
        Arguments.requireNotNegative("A buffer's size", bytes);
        recording.get().declare(new Row().reset(RowKind.BUFFER).name(name).set(Column.BYTES, bytes));
    }

    /** Declares what each launch of the kernels of this name reads and writes, which gives this session's later profiles their bandwidth. */
    public void declareTraffic(String kernel, long readBytes, long writtenBytes) {
        requireName("A kernel", kernel);
        Arguments.requireNotNegative("The bytes read by a launch", readBytes);
        Arguments.requireNotNegative("The bytes written by a launch", writtenBytes);
        Arguments.requirePositive("The bytes moved by a launch", readBytes + writtenBytes);
        recording
                .get()
                .declare(new Row()
                        .reset(RowKind.TRAFFIC)
                        .name(kernel)
                        .set(Column.READ_BYTES, readBytes)
                        .set(Column.WRITTEN_BYTES, writtenBytes));
    }

    private static void requireName(String what, String name) {
        if (name.isBlank()) {
            throw new IllegalArgumentException(what + " needs a name");
        }
    }

    /** Waits for the GPU to finish, and returns everything so far. Once closed, it returns the whole session. */
    public GpuProfile profile() {
        Recording current = recording.get();
        return GpuProfile.fromData(current.data(), current.scope());
    }

    /** Opens a named step, to be closed by try-with-resources. It never waits for the GPU. */
    public GpuRange range(String name) {
        requireName("A range", name);
        return new GpuRange(recording.get().openRange(name));
    }

    /** Runs the work as a named step. It never waits for the GPU. */
    public <E extends Throwable> void range(String name, GpuWork<E> work) throws E {
        GpuRange range = range(name);
        try {
            work.run();
        } finally {
            range.close();
        }
    }

    /**
     * Waits for the GPU to finish, and stops recording. A second call does nothing.
     *
     * @throws IllegalStateException if the session belongs to a test, which closes it itself
     */
    @Override
    public void close() {
        if (release == null) {
            throw new IllegalStateException("This GpuSession belongs to the test, and closes when the test ends");
        }
        try {
            recording.get().stop();
        } finally {
            release.run();
        }
    }
}
