package io.warpgauge.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.harness.Command;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real Gradle, whose daemon forks a JVM for each class and outlives the build. */
class GradleTest {
    @TempDir
    Path project;

    private Command gradle(Object... arguments) {
        return Command.of(
                        Inputs.tool("gradle/bin/gradle"),
                        "--offline",
                        "--gradle-user-home",
                        Inputs.tool("gradle").resolveSibling("gradle-home"),
                        "--project-dir",
                        project,
                        "-Dorg.gradle.jvmargs=-XX:TieredStopAtLevel=1",
                        "-Dorg.gradle.daemon.idletimeout=60000",
                        List.of(arguments))
                .onSimulator("");
    }

    private void write(String name, String body) throws IOException {
        Files.writeString(
                Files.createDirectories(project.resolve("src/test/java")).resolve(name + ".java"),
                "class " + name + " { @org.junit.jupiter.api.Test " + body + " }");
    }

    private String accept() throws Exception {
        return Command.java(
                        "-jar",
                        Inputs.checkout().resolve("cli/target/warpgauge.jar"),
                        "accept",
                        "--dry-run",
                        "--from",
                        project.resolve("build/warpgauge"))
                .run()
                .succeeded()
                .output();
    }

    @Test
    void aBuildIsOneRunHoweverLongItPausesAndTheNextIsAnother() throws Exception {
        String gated =
                "@io.warpgauge.junit.GpuBaseline void work() { io.warpgauge.simulator.Simulator.launch(\"k\", 1000, 1); }";
        write("ATest", gated);
        write("BTest", "void pause() throws Exception { Thread.sleep(6000); }");
        write("CTest", gated);
        Files.writeString(project.resolve("settings.gradle"), "");
        Files.writeString(project.resolve("build.gradle"), """
                apply plugin: 'java'
                dependencies { testImplementation files(new File('%s').text.split(':').findAll { it =~ /%s|warpgauge-junit-0|junit-(jupiter|platform)|apiguardian|jspecify/ }) }
                test { useJUnitPlatform(); forkEvery = 1 }
                """.formatted(
                        Path.of("target/classpath").toAbsolutePath(), SurefireBuild.SHARED));

        gradle("test").run().succeeded();
        assertThat(accept()).contains("ATest", "CTest").doesNotContain("left out");
        gradle("test", "--tests", "CTest").run().succeeded();
        assertThat(accept())
                .contains("CTest", "1 candidate of earlier runs is left out")
                .doesNotContain("ATest");
    }
}
