package io.warpgauge.forked;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.harness.Command;
import io.warpgauge.testing.Inputs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each call to the driver, CUPTI and NVML fails in turn, or is missing. The lists come from the collector's source. */
@Tag("slow")
class FailingCallTest {
    private static final String REACHED = "gpusim: made to fail";

    /** Some calls are made only after another has failed. */
    private static final Map<String, String> ONLY_AFTER = Map.of(
            "cuGetErrorName", "cuCtxSynchronize",
            "cuptiGetResultString", "cuptiActivityEnable",
            "cuptiUnsubscribe", "cuptiActivityEnable",
            "cuMemGetInfo_v2", "nvmlInit_v2");

    private static List<String> functions(String source, String regex) throws IOException {
        return Pattern.compile(regex)
                .matcher(Files.readString(
                        Inputs.checkout().resolve("native/src/main").resolve(source)))
                .results()
                .map(found -> found.group(1))
                .distinct()
                .toList();
    }

    private static List<String> everyFunction() throws IOException {
        return Stream.of(
                        functions("cpp/nvidia_abi.h", " F\\((\\w+),"),
                        functions("cpp/profiler_abi.h", " P\\((\\w+),"),
                        functions("cpp/nvml_abi.h", " F\\((\\w+),"))
                .flatMap(List::stream)
                // This older name is called only where the newer is missing, which the test of missing symbols covers.
                .filter(function -> !function.endsWith("ThrottleReasons"))
                .toList();
    }

    private static Command rounds(List<String> rounds) {
        return Command.java("-Xcheck:jni", KnownChecks.class.getName(), rounds);
    }

    @TestFactory
    Stream<DynamicTest> eachCallFailsInTurn() throws Exception {
        // After a failed flush nothing more is recorded, so that comes last.
        List<String> functions = everyFunction().stream()
                .sorted(Comparator.comparing("cuptiActivityFlushAll"::equals))
                .toList();
        List<String> rounds = functions.stream()
                .flatMap(function -> Stream.of("none", function))
                .toList();
        String[] outputs =
                rounds(rounds).onSimulator("").run().succeeded().sound().split("(?m)^== ", -1);

        assertThat(functions).hasSizeGreaterThan(70);
        return IntStream.range(0, functions.size())
                .mapToObj(i -> DynamicTest.dynamicTest(functions.get(i), () -> {
                    String output = outputs[2 * i + 2];
                    assertThat(outputs[2 * i + 1])
                            .as("the round after the fault before")
                            .isEqualTo("none\n");
                    if (!output.contains(REACHED)) {
                        output = fromTheStart(functions.get(i));
                    }
                    assertThat(output).doesNotContain("FALSE PASS", "NullPointerException", "IndexOutOfBounds");
                    if (output.contains("UNCONFIRMED")) {
                        assertThat(output)
                                .as("the cause")
                                .containsAnyOf(
                                        "error 999",
                                        "The driver failed to give",
                                        "NVML knows none",
                                        "failed in cuptiGetCallbackName",
                                        "failed in cuptiActivityEnable");
                    }
                }));
    }

    /** A call that is made only once in a process needs a process of its own. */
    private static String fromTheStart(String function) throws Exception {
        // Kinds are disabled again only if a later one is refused.
        String knobs = function.equals("cuptiActivityDisable") ? "refuseKind=10" : "";
        String output = rounds(List.of(function + "+" + ONLY_AFTER.getOrDefault(function, "none")))
                .onSimulator(knobs)
                .run()
                .succeeded()
                .sound();
        assertThat(output).contains(REACHED + ": " + function + "\n");
        return output;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "libcuda.so.1|cuMemGetInfo_v2|has no cuMemGetInfo_v2",
                "libcupti|cuptiActivityFlushAll|has no cuptiActivityFlushAll",
                "libcupti|cuptiRangeProfilerStart|too old for hardware counters",
                "libnvidia-ml.so.1|nvmlInit_v2|NVML has no nvmlInit_v2",
                "libnvidia-ml.so.1|nvmlDeviceGetMemoryInfo_v2|Could not check",
                "libnvidia-ml.so.1|nvmlDeviceGetCurrentClocksEventReasons|== none"
            })
    void aMissingSymbolIsNeverCalled(String library, String symbol, String message, @TempDir Path folder)
            throws Exception {
        for (File file : Command.simulatorLibraries().toFile().listFiles()) {
            String bytes = Files.readString(file.toPath(), ISO_8859_1);
            Files.writeString(
                    folder.resolve(file.getName()),
                    file.getName().startsWith(library)
                            ? bytes.replace(symbol + "\0", "x" + symbol.substring(1) + "\0")
                            : bytes,
                    ISO_8859_1);
        }

        assertThat(Command.java("-Xcheck:jni", "-Dwarpgauge.cupti=" + folder, KnownChecks.class.getName(), "none")
                        .with("LD_LIBRARY_PATH", folder)
                        .with("LD_PRELOAD", "libcuda.so.1")
                        .run()
                        .succeeded()
                        .sound())
                .contains(message)
                .doesNotContain("FALSE PASS");
    }
}
