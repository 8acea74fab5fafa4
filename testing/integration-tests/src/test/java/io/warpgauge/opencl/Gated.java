package io.warpgauge.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.samples.opencl.Smoothing;
import org.junit.jupiter.api.Test;

/** Real kernels under a baseline. The property "planted" makes them worse. */
class Gated extends OnOpenCl {
    @Test
    @GpuBaseline
    void smoothing() {
        String planted = System.getProperty("planted", "");
        float[] samples = Smoothing.noise(1 << 16);
        assertThat(new Smoothing(cl).run(samples, 4)).isEqualTo(Smoothing.onTheHost(samples, 4));
        spin(planted.equals("time") ? 50_000_000 : 1_000_000);
        cl.launch(add, 64, 64);
        switch (planted) {
            case "launch" -> cl.launch(add, 64, 64);
            case "copy" -> cl.download(buffer, 1);
            case "leak" -> cl.floats(1);
            default -> {}
        }
    }
}
