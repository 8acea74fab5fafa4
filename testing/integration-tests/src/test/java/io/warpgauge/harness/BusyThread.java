package io.warpgauge.harness;

import static org.bytedeco.cuda.global.cudart.cuCtxGetCurrent;
import static org.bytedeco.cuda.global.cudart.cuDriverGetVersion;

import io.warpgauge.internal.threads.Daemons;
import io.warpgauge.samples.Cuda;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.bytedeco.cuda.cudart.CUctx_st;

/** A thread that calls CUDA without pause until it is closed, as a server's threads do. */
public final class BusyThread implements AutoCloseable {
    private final AtomicLong calls = new AtomicLong();
    private final CompletableFuture<Void> ended;
    private volatile boolean closed;

    public BusyThread(Runnable call) {
        ended = CompletableFuture.runAsync(
                () -> {
                    try (Cuda cuda = new Cuda()) {
                        cuda.makeCurrent();
                        for (; !closed; calls.incrementAndGet()) {
                            call.run();
                        }
                    }
                },
                task -> Daemons.thread("busy", task).start());
        while (calls.get() == 0 && !ended.isDone()) {
            LockSupport.parkNanos(100_000);
        }
    }

    /** Returns one whose calls give the GPU no work. Most say nothing, as a library's do, so that a long window can keep the rest. */
    public static BusyThread querying() {
        CUctx_st current = new CUctx_st();
        return new BusyThread(() -> {
            Cuda.check(cuDriverGetVersion(new int[1]));
            for (int i = 0; i < 100; i++) {
                Cuda.check(cuCtxGetCurrent(current));
            }
        });
    }

    public long calls() {
        return calls.get();
    }

    @Override
    public void close() {
        closed = true;
        ended.join();
    }
}
