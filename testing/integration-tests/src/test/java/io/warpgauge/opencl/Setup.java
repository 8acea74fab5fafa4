package io.warpgauge.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.harness.Command;
import io.warpgauge.harness.JUnitRun;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A JVM on one OpenCL runtime, through one loader. It has warpgauge-opencl on its class path, and no setting that names the API. */
record Setup(Driver driver, Loader loader, int jdk) {
    enum Driver {
        POCL_3,
        POCL_7,
        RUSTICL
    }

    enum Loader {
        OCL_ICD,
        /** It has no layers. */
        NVIDIA
    }

    static final Setup USUAL = new Setup(Driver.POCL_3, Loader.OCL_ICD, 17);

    static Stream<Setup> all() {
        return Stream.of(Driver.POCL_3, Driver.POCL_7)
                .flatMap(driver -> Stream.of(Loader.values())
                        .flatMap(loader -> Stream.of(17, 25).map(jdk -> new Setup(driver, loader, jdk))));
    }

    /** Returns four that have every pair of a driver, a loader and a JDK. */
    static Stream<Setup> pairs() {
        return all().filter(
                        each -> (each.driver == Driver.POCL_3 == (each.loader == Loader.OCL_ICD)) == (each.jdk == 17));
    }

    static Path fileOf(Driver driver) {
        return switch (driver) {
            case POCL_3 -> Inputs.installed("/etc/OpenCL/vendors/pocl.icd");
            case POCL_7 -> Inputs.tool("pocl-7.1/etc/OpenCL/vendors/pocl.icd");
            case RUSTICL -> Inputs.installed("/etc/OpenCL/vendors/rusticl.icd");
        };
    }

    /** Returns a folder that names these drivers. NVIDIA's loader needs the slash at its end. */
    static String vendors(Driver... drivers) throws IOException {
        Path folder = Files.createTempDirectory(
                Files.createDirectories(Path.of("target/vendors").toAbsolutePath()), "");
        for (Driver driver : drivers) {
            Files.copy(fileOf(driver), folder.resolve(driver + ".icd"));
        }
        return folder + "/";
    }

    Command java(Object... arguments) throws IOException {
        Path home = jdk == 25 ? Inputs.java25().getParent().getParent() : Path.of(System.getProperty("java.home"));
        Command command = Command.of(
                        home.resolve("bin/java"),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-CreateCoredumpOnCrash",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Dorg.bytedeco.javacpp.cachedir="
                                + Path.of("target/javacpp").toAbsolutePath(),
                        List.of(arguments))
                .with(
                        "CLASSPATH",
                        System.getProperty("java.class.path") + ":"
                                + Inputs.checkout().resolve("opencl/target/classes"))
                .with("LD_PRELOAD", home.resolve("lib/libjsig.so"))
                .with("OCL_ICD_VENDORS", vendors(driver))
                .with("WARPGAUGE_ALLOW_CPU", true)
                .with(
                        "WARPGAUGE_OUTPUT_DIR",
                        Files.createTempDirectory(
                                Files.createDirectories(Path.of("target/opencl").toAbsolutePath()), ""))
                .with("POCL_MAX_PTHREAD_COUNT", 1)
                .with("RUSTICL_ENABLE", "llvmpipe")
                .with("LP_CL", 1)
                .with("OPENCV_OPENCL_DEVICE", ":CPU:");
        return loader == Loader.NVIDIA ? command.with("LD_LIBRARY_PATH", Inputs.tool("nvidia-opencl/loader")) : command;
    }

    /** Returns a JVM that runs a class of scenarios under JUnit. */
    Command junit(Class<?> scenarios, String... options) throws IOException {
        return java(Stream.concat(Stream.of(options), Stream.of(JUnitRun.class.getName(), scenarios.getName()))
                .toArray());
    }

    /** Checks that every scenario of a class ran and passed, and returns what they printed. */
    static String passing(Command command, Class<?> scenarios) throws IOException, InterruptedException {
        String output =
                command.with("WARPGAUGE_REQUIRED", true).run().succeeded().sound();
        assertThat(output)
                .contains(Stream.of(scenarios.getDeclaredMethods())
                        .filter(method -> method.isAnnotationPresent(Test.class))
                        .map(method -> method.getName() + " SUCCESSFUL")
                        .toList());
        return output;
    }
}
