package io.warpgauge;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.session.Gpu;
import io.warpgauge.internal.session.GpuTurn;
import io.warpgauge.internal.session.Recording;
import io.warpgauge.internal.session.Settings;
import io.warpgauge.internal.spi.Detail;
import java.util.Map;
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

    GpuSession(Supplier<Recording> recording, @Nullable Runnable release) {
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
        Settings settings = Settings.load(Map.of());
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
        return recording.get().measure(requireNonNull(work, "work"));
    }

    /** Waits for the GPU to finish, and returns everything so far. Once closed, it returns the whole session. */
    public GpuProfile profile() {
        return recording.get().profile();
    }

    /** Opens a named step, to be closed by try-with-resources. It never waits for the GPU. */
    public GpuRange range(String name) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A range needs a name");
        }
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
