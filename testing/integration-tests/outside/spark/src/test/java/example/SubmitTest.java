package example;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.warpgauge.GpuProfile;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The documented command, with the one jar and nothing else of Warpgauge's. */
class SubmitTest {
    @TempDir
    Path folder;

    /** It stands in for HDFS. */
    public static class Remote extends RawLocalFileSystem {
        @Override
        public URI getUri() {
            return URI.create("remote:///");
        }
    }

    public static class Job {
        private static void launch(int times) {
            new Mine().launch(times);
        }

        public static void main(String[] arguments) {
            try (JavaSparkContext spark = new JavaSparkContext(new SparkConf())) {
                spark.parallelize(List.of(3, 4), 2).foreach(Job::launch);
            }
        }
    }

    private void submit(String master, String output) throws Exception {
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(":", -1))
                .filter(entry -> !entry.contains("/io/warpgauge/"))
                .collect(Collectors.joining(":"));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "-cp",
                classPath,
                "org.apache.spark.deploy.SparkSubmit",
                "--master",
                master,
                "--jars",
                System.getProperty("alone.jar"),
                "--class",
                Job.class.getName()));
        for (String setting : List.of(
                "plugins=io.warpgauge.spark.GpuPlugin",
                "warpgauge.outputDir=" + output,
                "ui.enabled=false",
                "driver.host=127.0.0.1",
                "executor.extraClassPath=" + classPath,
                "hadoop.fs.remote.impl=" + Remote.class.getName())) {
            command.addAll(List.of("--conf", "spark." + setting));
        }
        command.add("spark-internal");
        Path log = folder.resolve("log");
        int status = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();
        assertEquals(0, status, Files.readString(log));
    }

    private static void assertRecorded(Path output) throws Exception {
        assertThat(GpuProfile.read(output.resolve("profiles/spark-job-0-stage-0.json")))
                .hasLaunchCount(7);
        assertTrue(Files.exists(output.resolve("index.html")));
    }

    @Test
    void aUrlOfAFileIsThatFile() throws Exception {
        submit("local[2]", folder.resolve("gpu").toUri().toString());

        assertRecorded(folder.resolve("gpu"));
        assertFalse(Files.exists(folder.resolve("file:")));
    }

    @Test
    void anotherFileSystemGetsAFolderForTheApplication() throws Exception {
        submit("local-cluster[1,2,1024]", "remote://" + folder.resolve("far"));

        assertRecorded(folder.resolve("far").toFile().listFiles()[0].toPath());
    }
}
