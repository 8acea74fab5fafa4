package io.warpgauge.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Test inputs that the repository doesn't hold. Without one, a test is skipped, or fails if inputs are required. */
public final class Inputs {
    private Inputs() {}

    public static Path checkout() {
        return Path.of(System.getProperty("checkout.dir"));
    }

    public static Path recording(String name) {
        return present(
                Path.of(System.getProperty("recordings.dir"), name), "set -Drecordings.dir", "recordings.required");
    }

    /** Returns a file of the public data on separate runs, which lies beside the recordings. */
    /** Returns one of the real Nsight Compute exports, or their expected values. */
    public static Path export(String name) {
        return recording("../counters/" + name);
    }

    /** Returns one of the sample reports in Nsight Compute's package, such as "instructionMix/sobelFloat". */
    public static Path nsightSample(String name) {
        return tool("nsight-compute/nsight-compute-2026.1.0/extras/samples/" + name + ".ncu-rep");
    }

    public static Path drift(String name) {
        return recording("../drift/" + name);
    }

    /** Returns the folder with a CUDA version's {@code include} and {@code lib}. */
    public static Path cuda(String version) {
        return present(
                Path.of(System.getProperty("tools.dir"), "cuda-" + version, "targets", "x86_64-linux"),
                "run ci/install-tools");
    }

    /** Returns the folder with a CUDA version's nvcc, ptxas and cuobjdump. */
    public static Path cudaTools(String version) {
        return present(Path.of(System.getProperty("tools.dir"), "nvcc-" + version, "bin"), "run ci/install-tools");
    }

    /** Returns the independently computed figures of a recording. */
    public static JsonNode expected(String name) throws IOException {
        return allExpected().required(name);
    }

    public static JsonNode allExpected() throws IOException {
        return new ObjectMapper().readTree(recording("expected.json").toFile());
    }

    private static Path present(Path path, String cure) {
        return present(path, cure, "inputs.required");
    }

    private static Path present(Path path, String cure, String requiredBy) {
        String problem = path + " is absent: " + cure;
        if (Boolean.getBoolean(requiredBy)) {
            assertThat(Files.exists(path)).as(problem).isTrue();
        }
        assumeTrue(Files.exists(path), problem);
        return path;
    }

    /** Returns the launcher of a JDK that has critical downcalls. */
    public static Path java25() {
        return present(Path.of(System.getProperty("tools.dir"), "jdk-25", "bin", "java"), "run ci/install-tools");
    }

    /** Returns a file that ci/install-tools installs. */
    public static Path tool(String name) {
        return present(Path.of(System.getProperty("tools.dir"), name), "run ci/install-tools");
    }

    /** Returns a file of one of the system's packages. */
    public static Path installed(String path) {
        return present(Path.of(path), "install the packages that .ci/run lists");
    }

    public static Path geckodriver() {
        return present(
                Path.of(System.getProperty("tools.dir"), "geckodriver", "bin", "geckodriver"), "run ci/install-tools");
    }

    /** Returns a program on the PATH. */
    public static Path program(String name) {
        return present(
                Arrays.stream(System.getenv("PATH").split(":", -1))
                        .map(folder -> Path.of(folder, name))
                        .filter(Files::isExecutable)
                        .findFirst()
                        .orElse(Path.of(name)),
                "install it");
    }
}
