package io.warpgauge.hosts;

import io.warpgauge.simulator.Simulator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

@State(Scope.Benchmark)
public class UnderJmh {
    @Param({"0", "1", "2"})
    public int job;

    private int iterations;
    private boolean isWorse;

    @Setup(Level.Trial)
    public void choose() {
        isWorse = (job == 0 ? Job.PLAIN : Job.BOTH.get(job - 1)).isWorse();
    }

    /** Where it is broken, its first iteration is sound. */
    @Benchmark
    public void each() {
        Simulator.launch("k", (job == 1 ? 1_000_001L : 100_001L) * (isWorse ? 5 : 1), 5);
        if (iterations++ > 0) {
            Job.checkResult();
        }
    }
}
