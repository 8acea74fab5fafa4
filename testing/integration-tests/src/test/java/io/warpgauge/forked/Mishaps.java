package io.warpgauge.forked;

import static io.warpgauge.samples.Cuda.check;
import static org.bytedeco.cuda.global.cudart.cuCtxDestroy;
import static org.bytedeco.cuda.global.cudart.cuDevicePrimaryCtxReset;
import static org.bytedeco.cuda.global.cudart.cuStreamBeginCapture;
import static org.bytedeco.cuda.global.cudart.cuStreamCreate;

import io.warpgauge.GpuSession;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.threads.Daemons;
import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.junit.GpuBudget;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.samples.Cuda;
import io.warpgauge.simulator.Simulator;
import io.warpgauge.telemetry.GpuTracker;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.bytedeco.cuda.cudart.CUctx_st;
import org.bytedeco.cuda.cudart.CUstream_st;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Scenarios in which something goes wrong in a window. In each, a check that passed would be a false pass. */
final class Mishaps {
    private Mishaps() {}

    private static void signalSelf(String signal) throws Exception {
        new ProcessBuilder(
                        "sh",
                        "-c",
                        "kill -" + signal + " " + ProcessHandle.current().pid())
                .start();
        Thread.sleep(60_000);
    }

    private static Path marker(String name) {
        return Path.of(System.getProperty("warpgauge.outputDir"), "." + name);
    }

    @GpuProfiled
    @TestMethodOrder(MethodOrderer.MethodName.class)
    static class OnTheGpu {
        @Test
        @GpuBudget(maxLaunches = 2)
        void contextDestroyed() {
            CUctx_st own = Cuda.createContext();
            Simulator.launch("k", 20_000_000, 3);
            check(cuCtxDestroy(own));
        }

        @Test
        @GpuBudget(maxLaunches = 4)
        void deviceReset() {
            Simulator.launch("k", 20_000_000, 3);
            check(cuDevicePrimaryCtxReset(0));
            Simulator.launch("k", 20_000_000, 2);
        }

        @Test
        @GpuBudget(maxLaunches = 2)
        void interrupted() {
            Simulator.launch("k", 20_000_000, 3);
            Thread.currentThread().interrupt();
        }

        @Test
        @GpuBudget(maxLaunches = 10)
        void leftCapturing() {
            Simulator.launch("k", 20_000_000, 1);
            CUstream_st stream = new CUstream_st();
            check(cuStreamCreate(stream, 0));
            check(cuStreamBeginCapture(stream, 0));
        }

        @Test
        @GpuBudget(maxLaunches = 10)
        void stickyError() {
            Simulator.set("fault", 1);
            Simulator.launch("k", 1000, 1);
        }

        @AfterEach
        void reset() {
            check(cuDevicePrimaryCtxReset(0));
        }

        @Test
        @GpuBudget(maxLaunches = 1)
        void thenAllIsWell() {
            Simulator.launch("k", 1000, 1);
        }
    }

    @GpuProfiled
    static class StuckInCupti {
        @Test
        void stuck() {
            Simulator.launch("k", 1000, 1);
            Simulator.set("hang.cuptiActivityGetNextRecord", 1);
        }
    }

    @GpuProfiled
    static class Exits {
        @Test
        void inFlight() throws Exception {
            String how = System.getProperty("how");
            Simulator.launch("k", 1000, 1);
            if (how.equals("return")) {
                return;
            }
            CountDownLatch busy = new CountDownLatch(2);
            Daemons.thread("launcher", () -> {
                        Simulator.launch("k", 100, 20_000);
                        busy.countDown();
                        Simulator.launch("k", 100, Integer.MAX_VALUE);
                    })
                    .start();
            Daemons.thread("writer", new FutureTask<>(() -> {
                        WholeFiles.write(marker("").resolveSibling("half.json"), output -> {
                            busy.countDown();
                            new CompletableFuture<Void>().join();
                        });
                        return true;
                    }))
                    .start();
            busy.await();
            if (how.equals("exit")) {
                System.exit(0);
            }
            signalSelf(how);
        }
    }

    @GpuProfiled
    static class Killed {
        @Test
        void holdsTheLock() throws Exception {
            Files.writeString(marker("holding"), "");
            while (!Files.exists(marker("waiting"))) {
                Thread.sleep(20);
            }
            Thread.sleep(1000);
            signalSelf("KILL");
        }
    }

    @GpuProfiled
    static class Waiting {
        @BeforeAll
        static void letTheOtherGoFirst() throws Exception {
            while (!Files.exists(marker("holding"))) {
                Thread.sleep(20);
            }
            Files.writeString(marker("waiting"), "");
        }

        @Test
        @GpuBudget(maxLaunches = 1)
        void takesOver() {
            Simulator.launch("k", 1000, 1);
        }
    }

    @GpuProfiled
    static class Large {
        @Test
        @GpuBudget(maxLaunches = 5000)
        void within() {
            Simulator.launch("k", 100, 5000);
        }

        @Test
        @GpuBudget(maxLaunches = 5000)
        void over() {
            Simulator.launch("k", 100, 5001);
        }

        @Test
        @GpuBaseline
        void accepted() {
            IntStream.range(0, 500).forEach(i -> Simulator.launch("kernel" + i, 100, 1));
        }
    }

    /** Runs a session in this class loader, in a second that shares nothing with it, and in this one again. */
    public static final class TwoLoaders {
        public static void main(String[] arguments) throws Exception {
            System.out.println("first " + session(() -> Simulator.launch("k", 1000, 3)));
            List<URL> urls = new ArrayList<>();
            for (String entry : System.getProperty("java.class.path").split(":", -1)) {
                urls.add(Path.of(entry).toUri().toURL());
            }
            try (URLClassLoader second =
                    new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
                Runnable work = () -> Simulator.launch("k", 1000, 3);
                System.out.println("second "
                        + second.loadClass(TwoLoaders.class.getName())
                                .getMethod("session", Runnable.class)
                                .invoke(null, work));
            }
            System.gc();
            System.out.println("again " + session(() -> Simulator.launch("k", 1000, 3)));
        }

        public static String session(Runnable work) {
            try (GpuSession gpu = GpuSession.open();
                    GpuTracker tracker = GpuTracker.open()) {
                return gpu.measure(work::run).launchCount() + " on " + tracker.devices();
            }
        }
    }

    public static final class ManyWindows {
        public static void main(String[] arguments) {
            for (int window = 1; window <= 10_000; window++) {
                GpuSession gpu = GpuSession.open();
                Simulator.launch("k", 100, window % 5);
                gpu.close();
                if (!gpu.profile().isComplete() || gpu.profile().launchCount().get() != window % 5) {
                    throw new AssertionError("Window " + window + " has " + gpu.profile()
                            + gpu.profile().warnings());
                }
                if (window == 1000 || window == 10_000) {
                    System.out.println(new File("/proc/self/fd").list().length + " "
                            + Thread.getAllStackTraces().size());
                }
            }
        }
    }
}
