package io.warpgauge.internal.harness;

import io.warpgauge.GpuSession;
import io.warpgauge.internal.recording.Recording;
import org.jspecify.annotations.Nullable;

/** What a test method's {@link GpuSession} stands for at the moment. That of a test which generates others serves each of them in turn. */
final class SessionSlot {
    private final GpuSession session = GpuSession.managed(this::recording);
    private volatile @Nullable Recording recording;

    GpuSession session() {
        return session;
    }

    void fill(Recording started) {
        recording = started;
    }

    private Recording recording() {
        Recording current = recording;
        if (current == null) {
            throw new IllegalStateException(
                    "The GpuSession was used before the test began. It is open only during the test method itself, not in a fixture such as @BeforeEach.");
        }
        return current;
    }
}
