package io.warpgauge.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.harness.Command;
import io.warpgauge.testing.Inputs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The recorder on real runtimes, through real loaders and under real clients. */
class RuntimesTest {
    private static final Set<String> NAMES_OF_APARAPIS_KERNELS = ConcurrentHashMap.newKeySet();

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("io.warpgauge.opencl.Setup#all")
    void everyCommandIsRecordedExactly(Setup setup) throws Exception {
        Setup.passing(setup.junit(EveryCommand.class, "-Dwarpgauge.callSites=true"), EveryCommand.class);
    }

    @ParameterizedTest
    @MethodSource("io.warpgauge.opencl.Setup#pairs")
    void eachClientsLaunchesAreThoseThatTheRuntimeItselfTraced(Setup setup) throws Exception {
        Path trace = folder.resolve("trace");
        String output = Setup.passing(
                setup.junit(Clients.class).with("POCL_TRACING", "text").with("POCL_TRACING_OPT", trace), Clients.class);

        assertThat(output.lines()
                        .filter(line -> line.startsWith("recorded launches: "))
                        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                        .sum())
                .isEqualTo(Files.readAllLines(trace).stream()
                        .filter(line -> line.contains("ndrange_kernel") && line.contains("complete"))
                        .count())
                .isEqualTo(10);
        output.lines().filter(line -> line.startsWith("Aparapi's kernels")).forEach(NAMES_OF_APARAPIS_KERNELS::add);
        assertThat(NAMES_OF_APARAPIS_KERNELS)
                .as("the names in all runs so far")
                .singleElement()
                .asString()
                .contains("run<program ");
    }

    @ParameterizedTest
    @MethodSource("io.warpgauge.opencl.Setup#pairs")
    void theClientSeesWhatItWouldWithoutUs(Setup setup) throws Exception {
        String alone = setup.java(Observer.class.getName()).run().succeeded().sound();
        String recorded = setup.java(Observer.class.getName(), "recorded")
                .run()
                .succeeded()
                .sound();

        assertThat(recorded).contains("recorded launches: 10");
        assertThat(recorded.lines().filter(line -> line.startsWith("sees ")))
                .hasSize(33)
                .containsExactlyElementsOf(
                        alone.lines().filter(line -> line.startsWith("sees ")).toList());
    }

    @ParameterizedTest
    @CsvSource({"OCL_ICD, as a layer", "NVIDIA, through the dispatch table"})
    void doctorSaysHowItGotIn(Setup.Loader loader, String entry) throws Exception {
        assertThat(new Setup(Setup.Driver.POCL_7, loader, 17)
                        .java("-jar", Inputs.checkout().resolve("cli/target/warpgauge.jar"), "doctor")
                        .with("WARPGAUGE_API", "opencl")
                        .run()
                        .succeeded()
                        .sound())
                .contains(
                        "Device 0: CPU (Portable Computing Language 7.1)",
                        "entered " + entry,
                        "[ok] Tracing",
                        "[no] Hardware counters: OpenCL has no hardware counters");
    }

    @Test
    void theRecordersDeclarationsAreKhronoss() throws Exception {
        Path module = Inputs.checkout().resolve("opencl");
        Inputs.installed("/usr/include/CL/cl_layer.h");
        Command.of(
                        "g++",
                        "-std=c++17",
                        "-fsyntax-only",
                        "-Wno-ignored-attributes",
                        "-I",
                        module.resolve("src/main/cpp"),
                        module.resolve("src/test/cpp/abi_check.cpp"))
                .run()
                .succeeded();
    }
}
