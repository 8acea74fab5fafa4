package example;

import static io.warpgauge.assertj.GpuAssertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.junit.GpuProfiled;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@GpuProfiled
class SparkTest {
    @Test
    void tasksLaunch(GpuSession gpu, @TempDir Path folder) throws IOException {
        SparkConf local = new SparkConf()
                .set("spark.ui.enabled", "false")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.driver.bindAddress", "127.0.0.1");
        try (JavaSparkContext spark = new JavaSparkContext("local[2]", "example", local)) {
            gpu.measure(() -> spark.parallelize(List.of(2, 3), 2).foreach(times -> new Mine().launch(times)))
                    .write(folder.resolve("profile.json"));
        }

        assertThat(GpuProfile.read(folder.resolve("profile.json")))
                .kernel("mine")
                .hasLaunchCount(5);
    }
}
