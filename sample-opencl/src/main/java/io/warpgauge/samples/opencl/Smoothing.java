package io.warpgauge.samples.opencl;

import static org.jocl.CL.clReleaseMemObject;

import java.util.Random;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;

/** Smooths a ring of samples: each pass replaces a sample with a weighted mean of itself and its two neighbours. */
public final class Smoothing {
    private static final int GROUP = 64;
    private static final String SOURCE = """
        kernel void smooth(global const float* from, global float* to, int n) {
            int i = get_global_id(0);
            to[i] = 0.25f * from[(i + n - 1) % n] + 0.5f * from[i] + 0.25f * from[(i + 1) % n];
        }
        """;

    private final OpenCl cl;
    private final cl_kernel smooth;

    public Smoothing(OpenCl cl) {
        this.cl = cl;
        smooth = cl.build("smooth", SOURCE);
    }

    /** Uploads once, runs the passes and downloads once. The number of samples must be a multiple of 64. */
    public float[] run(float[] samples, int passes) {
        cl_mem[] buffers = {cl.floats(samples.length), cl.floats(samples.length)};
        try {
            cl.upload(samples, buffers[0]);
            for (int pass = 0; pass < passes; pass++) {
                cl.launch(
                        OpenCl.with(smooth, buffers[pass % 2], buffers[1 - pass % 2], samples.length),
                        samples.length,
                        GROUP);
            }
            return cl.download(buffers[passes % 2], samples.length);
        } finally {
            clReleaseMemObject(buffers[0]);
            clReleaseMemObject(buffers[1]);
        }
    }

    /** Gives the same result the wasteful way, with a trip to the host after every pass. */
    public float[] runPassByPass(float[] samples, int passes) {
        float[] result = samples;
        for (int pass = 0; pass < passes; pass++) {
            result = run(result, 1);
        }
        return result;
    }

    /** Gives the same result in Java. */
    public static float[] onTheHost(float[] samples, int passes) {
        float[] from = samples;
        int n = samples.length;
        for (int pass = 0; pass < passes; pass++) {
            float[] to = new float[n];
            for (int i = 0; i < n; i++) {
                to[i] = 0.25f * from[(i + n - 1) % n] + 0.5f * from[i] + 0.25f * from[(i + 1) % n];
            }
            from = to;
        }
        return from;
    }

    /** Returns whole numbers below 256, for which eight passes are exact in any order of arithmetic. */
    public static float[] noise(int count) {
        Random random = new Random(1);
        float[] samples = new float[count];
        for (int i = 0; i < count; i++) {
            samples[i] = random.nextInt(256);
        }
        return samples;
    }
}
