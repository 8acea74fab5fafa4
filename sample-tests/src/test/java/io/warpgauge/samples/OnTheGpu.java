package io.warpgauge.samples;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Opens CUDA around each sample test, outside its window. */
abstract class OnTheGpu {
    Cuda cuda;

    @BeforeEach
    void openCuda() {
        cuda = new Cuda();
    }

    @AfterEach
    void closeCuda() {
        cuda.close();
    }

    void assumeKernelsExecute() {
        assumeTrue(cuda.executesKernels(), "needs hardware: the simulator computes nothing");
    }
}
