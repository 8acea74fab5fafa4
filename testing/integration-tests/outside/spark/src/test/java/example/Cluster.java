package example;

import java.nio.file.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Real Spark on loopback, with two executor processes that each run two tasks at once. */
final class Cluster {
    private Cluster() {}

    static JavaSparkContext start(Path output) {
        SparkConf conf = new SparkConf()
                .set("spark.plugins", "io.warpgauge.spark.GpuPlugin")
                .set("spark.warpgauge.outputDir", output.toString())
                .set("spark.ui.enabled", "false")
                .set("spark.ui.retainedTasks", "100")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.driver.bindAddress", "127.0.0.1")
                .set("spark.scheduler.minRegisteredResourcesRatio", "1")
                .set("spark.scheduler.maxRegisteredResourcesWaitingTime", "180s")
                .set("spark.cores.max", "4")
                .set("spark.executor.extraClassPath", System.getProperty("java.class.path"))
                .set("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        return new JavaSparkContext("local-cluster[2,2,1024]", "example", conf);
    }

    private static final ThreadLocal<Mine> KERNEL = ThreadLocal.withInitial(Mine::new);

    static void launch(int times) {
        KERNEL.get().launch(times);
    }
}
