package io.warpgauge.hosts;

import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.junit4.GpuRule;
import java.util.List;
import java.util.stream.Stream;
import org.junit.After;
import org.junit.Rule;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
@GpuBaseline
public class UnderJUnit4 {
    /** A lambda puts an address in the name. */
    private static final List<Runnable> JOBS = Stream.concat(Stream.of(Job.PLAIN), Job.BOTH.stream())
            .<Runnable>map(job -> job::run)
            .toList();

    @Rule
    public final GpuRule gpu = new GpuRule();

    @Parameterized.Parameter
    public Runnable job;

    @Parameterized.Parameters(name = "{index}: {0}")
    public static List<Runnable> jobs() {
        return JOBS;
    }

    @Test
    public void each() {
        job.run();
    }

    @After
    public void check() {
        Job.checkResult();
    }
}
