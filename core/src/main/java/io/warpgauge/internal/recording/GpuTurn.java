package io.warpgauge.internal.recording;

import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.store.DeviceFacts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;

/** The right to use the GPU, which one test or session on the machine has at a time. */
public final class GpuTurn {
    private static final Exclusive IN_THIS_JVM = new Exclusive();
    private static final List<DeviceLock> ACROSS_JVMS = new CopyOnWriteArrayList<>();

    private final AtomicBoolean held;

    private GpuTurn(boolean held) {
        this.held = new AtomicBoolean(held);
    }

    /** Waits for the turn. A thread that has it may take it again. */
    public static GpuTurn take(Gpu gpu, Settings settings, String name) {
        Window.failIfOpenOnThisThread();
        if (!gpu.collector().isPresent()) {
            return new GpuTurn(false);
        }
        Duration limit = settings.get(Setting.LOCK_TIMEOUT_SECONDS);
        boolean first = IN_THIS_JVM.acquire(name, limit);
        GpuTurn turn = new GpuTurn(true);
        if (first) {
            // Build tools give each fork its own java.io.tmpdir, so that can't be the meeting place.
            Path folder = settings.get(Setting.LOCK_DIR);
            try {
                // Every process locks in the same order, so that none deadlocks.
                gpu.collector().get().about().devices().stream()
                        .map(DeviceFacts::uuid)
                        .distinct()
                        .sorted()
                        .forEachOrdered(uuid -> DeviceLock.acquire(folder.resolve("warpgauge-" + uuid + ".lock"), limit)
                                .ifPresent(ACROSS_JVMS::add));
            } catch (RuntimeException | Error e) {
                turn.release();
                throw e;
            }
        }
        return turn;
    }

    /** Gives the turn up. A second call does nothing. */
    public void release() {
        if (held.getAndSet(false)) {
            IN_THIS_JVM.release(() -> {
                ACROSS_JVMS.forEach(DeviceLock::release);
                ACROSS_JVMS.clear();
            });
        }
    }
}
