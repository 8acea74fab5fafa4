package io.warpgauge.forked;

import io.warpgauge.GpuRange;
import io.warpgauge.samples.DeviceArray;
import io.warpgauge.simulator.Simulator;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;

/** Benchmarks whose GPU work is known exactly. */
@State(Scope.Thread)
public class KnownWork {
    private int iterations;

    @Setup(Level.Iteration)
    public void count() {
        iterations++;
    }

    @Benchmark
    public void twoKernels() {
        Simulator.launch("long", 300_000, 1);
        Simulator.launch("_Z5briefIiEvv", 50_000, 2);
        Simulator.synchronize();
    }

    @Benchmark
    @OperationsPerInvocation(4)
    public void fourAtOnce() {
        Simulator.launch("k", 100_000, 4);
        Simulator.synchronize();
    }

    @Benchmark
    public void tiny() {
        Simulator.launch("k", 1000, 1);
    }

    @Benchmark
    public void leaks() {
        twoKernels();

        new DeviceArray(256);
    }

    @Benchmark
    public void neverWaits() {
        Simulator.launch("k", 1_000_000, 1);
    }

    @Benchmark
    public void onlyInEvenIterations() {
        if (iterations % 2 == 0) {
            twoKernels();
        }
    }

    @Benchmark
    @Fork(jvmArgs = "-Xmx256m")
    public void onTheCpu() {
        LockSupport.parkNanos(1000);
    }

    /** A benchmark whose fixture also launches. */
    @State(Scope.Thread)
    public static class Fixture {
        @Setup(Level.Invocation)
        public void refill() {
            Simulator.launch("refill", 200_000, 3);
        }
    }

    @Benchmark
    public void inARange(Fixture fixture) {
        try (GpuRange unused = GpuRange.open("work")) {
            twoKernels();
        }
    }

    @Benchmark
    public void inAnNvtxRange(Fixture fixture) {
        Simulator.nvtxPush("work");
        twoKernels();
        Simulator.nvtxPop();
    }

    @Benchmark
    public void broken() {
        throw new IllegalStateException("the benchmark's own error");
    }

    /** Fails the first benchmark after Warpgauge's profiler has begun its iteration. */
    public static class FailsOnce implements InternalProfiler {
        private static boolean failed;

        @Override
        public String getDescription() {
            return "Fails once";
        }

        @Override
        public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
            if (!failed) {
                failed = true;
                throw new IllegalStateException("another profiler's error");
            }
        }

        @Override
        public List<? extends Result<?>> afterIteration(
                BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
            return List.of();
        }
    }
}
