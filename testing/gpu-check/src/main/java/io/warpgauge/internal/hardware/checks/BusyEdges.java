package io.warpgauge.internal.hardware.checks;

import static org.bytedeco.cuda.global.cudart.cuStreamQuery;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.Kernel;
import io.warpgauge.samples.Saxpy;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.bytedeco.cuda.cudart.CUstream_st;

/** Windows that open and close while other threads call CUDA without pause, as an inference server's do. */
public final class BusyEdges {
    private static final int THREADS = 3;
    private static final int MOST_WINDOWS = 2500;

    private BusyEdges() {}

    public static void run(Trial trial) {
        GpuSession.open().close();
        try (Cuda cuda = new Cuda();
                Saxpy saxpy = new Saxpy(cuda, 1024)) {
            Kernel spin = DriverCalls.spin(cuda, 1000);
            spin.launch();
            saxpy.launch(1);
            trial.part("queries", () -> beside(trial, "query", cuda, saxpy, stream -> cuStreamQuery(stream)));
            trial.part("launches", () -> beside(trial, "launch", cuda, saxpy, spin::launchOn));
        }
    }

    private static void beside(Trial trial, String verb, Cuda cuda, Saxpy saxpy, Consumer<CUstream_st> call)
            throws IOException, InterruptedException, ExecutionException {
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        AtomicBoolean done = new AtomicBoolean();
        CountDownLatch started = new CountDownLatch(THREADS);
        List<Future<?>> threads = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) {
            CUstream_st stream = DriverCalls.stream();
            threads.add(pool.submit(() -> {
                started.countDown();
                cuda.makeCurrent();
                while (!done.get()) {
                    call.accept(stream);
                }
            }));
        }
        try {
            started.await();
            openWindows(trial, "beside " + THREADS + " threads that " + verb, saxpy);
        } finally {
            done.set(true);
            pool.shutdown();
        }
        for (Future<?> thread : threads) {
            thread.get();
        }
    }

    private static void openWindows(Trial trial, String where, Saxpy saxpy) throws IOException {
        Duration limit = Duration.ofMillis(trial.host().simulated() ? 700 : 10_000);
        int windows = 0;
        int incomplete = 0;
        int wrong = 0;
        long start = System.nanoTime();
        do {
            int launches = 1 + windows++ % 3;
            GpuSession gpu = GpuSession.open();
            saxpy.launch(launches);
            gpu.close();
            GpuProfile profile = gpu.profile();
            long recorded = profile.events(KernelEvent.class).stream()
                    .filter(kernel -> kernel.name().equals("saxpy"))
                    .count();
            if (!profile.isComplete() ? incomplete++ == 0 : recorded != launches && wrong++ == 0) {
                trial.keep("window " + windows + " " + where, profile);
            }
        } while (windows < MOST_WINDOWS && System.nanoTime() - start < limit.toNanos());
        String of = "windows of " + windows + " " + where;
        trial.expectEqual(of + " that are called complete, with a wrong count", wrong, 0);
        trial.expectEqual(of + " that lost records", incomplete, 0);
        trial.observe("a window " + where + " takes " + (System.nanoTime() - start) / 1000 / windows + " us");
    }
}
