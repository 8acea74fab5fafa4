package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.warpgauge.GpuProfile;
import io.warpgauge.spark.GpuPlugin;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Collections;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The driver's live heap after 1,000 tasks and after 10,000. Its name keeps it out of an ordinary run. */
class DriverMemoryBenchmark {
    private static final int TASKS_A_STAGE = 500;
    private static final int LAUNCHES_A_TASK = 10;

    private static double mebibytesAfter(JavaSparkContext spark, int moreTasks) {
        for (int done = 0; done < moreTasks; done += TASKS_A_STAGE) {
            GpuProfile stage = GpuPlugin.measure(
                    () -> spark.parallelize(Collections.nCopies(TASKS_A_STAGE, LAUNCHES_A_TASK), TASKS_A_STAGE)
                            .foreach(Cluster::launch));
            assertEquals(TASKS_A_STAGE * LAUNCHES_A_TASK, stage.launchCount().get());
        }
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1048576.0;
    }

    @Test
    void staysFlat(@TempDir Path output) {
        try (JavaSparkContext spark = Cluster.start(output)) {
            double few = mebibytesAfter(spark, 1000);
            double many = mebibytesAfter(spark, 9000);
            System.out.printf(
                    "Driver heap: %.1f MiB after 1,000 tasks and %.1f after 10,000, which is %.2f times. The target is at most 1.2.%n",
                    few, many, many / few);
            assertTrue(many <= 1.2 * few);
        }
    }
}
