package example;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.warpgauge.GpuProfile;
import io.warpgauge.spark.GpuPlugin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.scheduler.TaskInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterTest {
    @TempDir
    Path output;

    private GpuProfile stage(String name) throws IOException {
        return GpuProfile.read(output.resolve("profiles/spark-" + name + ".json"));
    }

    /** The pause keeps tasks that share an executor running at once. */
    private static int launchSlowly(int times) throws InterruptedException {
        for (int i = 0; i < times; i++) {
            Cluster.launch(1);
            Thread.sleep(20);
        }
        return times;
    }

    @Test
    void eachStageHasExactlyItsOwnWorkAndALostExecutorIsReported() throws Exception {
        try (JavaSparkContext spark = Cluster.start(output)) {
            GpuProfile twoStages = GpuPlugin.measure(() -> spark.parallelize(List.of(1, 2, 3, 4), 4)
                    .map(ClusterTest::launchSlowly)
                    .repartition(2)
                    .foreach(times -> Cluster.launch(10 * times)));
            assertThat(twoStages).hasLaunchCount(110);
            assertThat(twoStages.range("stage 0 task 2")).hasLaunchCount(3);

            GpuProfile twoJobs = GpuPlugin.measure(() -> {
                Future<Void> first = spark.parallelize(List.of(30, 30), 2).foreachAsync(ClusterTest::launchSlowly);
                spark.parallelize(List.of(20, 20), 2).foreach(ClusterTest::launchSlowly);
                first.get();
            });
            assertThat(twoJobs).hasLaunchCount(100);

            GpuProfile killed =
                    GpuPlugin.measure(() -> spark.parallelize(List.of(5), 1).foreach(times -> {
                        Cluster.launch(times);
                        if (TaskContext.get().attemptNumber() == 0) {
                            Runtime.getRuntime().halt(137);
                        }
                    }));
            assertFalse(killed.isComplete());
            assertTrue(
                    killed.warnings().toString().contains("was lost during stage 4"),
                    killed.warnings().toString());

            speculateOnce(spark);
            GpuProfile twice =
                    GpuPlugin.measure(() -> spark.parallelize(List.of(50), 1).foreach(ClusterTest::launchSlowly));
            assertTrue(
                    twice.warnings().toString().contains("spark.speculation"),
                    twice.warnings().toString());
        }

        assertThat(stage("job-0-stage-0")).hasLaunchCount(10);
        assertThat(stage("job-0-stage-1")).hasLaunchCount(100);
        assertThat(stage("job-1-stage-2")).hasLaunchCount(60);
        assertThat(stage("job-2-stage-3")).hasLaunchCount(40);
        assertFalse(stage("job-3-stage-4").isComplete());
        Map<String, List<String>> warnings = new TreeMap<>();
        for (String name : output.resolve("profiles").toFile().list()) {
            warnings.put(
                    name,
                    GpuProfile.read(output.resolve("profiles").resolve(name)).warnings());
        }
        assertEquals(6, warnings.size(), warnings.toString());
        assertTrue(Files.readString(output.resolve("index.html"))
                .matches("(?s).*The slowest is executor \\d, with .* on 2 executors.*"));
    }

    /** Spark speculates only on another host, and this cluster has one. So the start of the second attempt is posted here. */
    private static void speculateOnce(JavaSparkContext spark) {
        spark.sc().addSparkListener(new SparkListener() {
            @Override
            public void onTaskStart(SparkListenerTaskStart start) {
                if (!start.taskInfo().speculative()) {
                    spark.sc()
                            .listenerBus()
                            .post(new SparkListenerTaskStart(
                                    start.stageId(),
                                    start.stageAttemptId(),
                                    new TaskInfo(
                                            9999,
                                            0,
                                            1,
                                            0,
                                            0,
                                            "1",
                                            "other",
                                            start.taskInfo().taskLocality(),
                                            true)));
                }
            }
        });
    }
}
