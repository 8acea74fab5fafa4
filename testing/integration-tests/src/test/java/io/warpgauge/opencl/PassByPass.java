package io.warpgauge.opencl;

import io.warpgauge.samples.opencl.OpenCl;
import io.warpgauge.samples.opencl.Smoothing;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A benchmark and a program, which know nothing of Warpgauge. */
@State(Scope.Benchmark)
public class PassByPass {
    private final float[] samples = Smoothing.noise(1 << 16);
    private final Smoothing smoothing = new Smoothing(new OpenCl());

    @Benchmark
    public float[] passByPass() {
        return smoothing.runPassByPass(samples, 30);
    }

    public static void main(String[] arguments) {
        new PassByPass().passByPass();
    }
}
