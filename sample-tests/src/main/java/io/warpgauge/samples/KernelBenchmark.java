package io.warpgauge.samples;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The samples as benchmarks: {@code java -jar benchmarks.jar -prof gpu}. Each waits for its work, so that the primary
 * score times running it and not launching it.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 2)
@Fork(1)
public class KernelBenchmark {
    private Cuda cuda;
    private Saxpy saxpy;
    private SaxpyGraph graph;
    private MatrixProduct product;
    private Reduction reduction;
    private Pipeline pipeline;

    @Setup
    public void setUp() {
        cuda = new Cuda();
        saxpy = new Saxpy(cuda, 1 << 22);
        graph = new SaxpyGraph(saxpy, 10);
        product = new MatrixProduct(cuda, 1024);
        reduction = new Reduction(cuda, 1 << 20);
        pipeline = new Pipeline(cuda, 8, 1 << 18);
    }

    @TearDown
    public void tearDown() {
        pipeline.close();
        reduction.close();
        product.close();
        graph.close();
        saxpy.close();
        cuda.close();
    }

    @Benchmark
    public void saxpy() {
        saxpy.launch(1);
        cuda.synchronize();
    }

    @Benchmark
    public void graph() {
        graph.launch();
        cuda.synchronize();
    }

    @Benchmark
    public void naiveProduct() {
        product.naive();
        cuda.synchronize();
    }

    @Benchmark
    public void tiledProduct() {
        product.tiled();
        cuda.synchronize();
    }

    @Benchmark
    public float sumOnTheHost() {
        return reduction.sumOnTheHost(10);
    }

    @Benchmark
    public float sumOnTheDevice() {
        return reduction.sumOnTheDevice(10);
    }

    @Benchmark
    public void pipeline() {
        pipeline.run();
    }
}
