package example;

import io.warpgauge.junit.GpuBudget;
import io.warpgauge.junit.RequiresGpu;
import org.junit.jupiter.api.Test;

/** Each must fail, since its annotation can't be honoured. */
class AnnotatedTest {
    @Test
    @GpuBudget(maxLaunches = 0)
    void hasABudget() {}

    @Test
    @RequiresGpu
    void needsAGpu() {}
}
