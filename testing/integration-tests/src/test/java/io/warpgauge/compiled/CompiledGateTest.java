package io.warpgauge.compiled;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.warpgauge.assertj.CompiledKernelsAssert;
import io.warpgauge.assertj.GpuSoftAssertions;
import io.warpgauge.harness.Command;
import io.warpgauge.internal.check.OpenChecks;
import io.warpgauge.internal.cli.Main;
import io.warpgauge.internal.settings.RunScope;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** The assertions and baselines of compiled kernels, on NVIDIA's real tools. */
class CompiledGateTest {
    private static final Path CHAIN =
            Inputs.checkout().resolve("sample-tests/src/main/resources/io/warpgauge/samples/chain.ptx");

    @TempDir
    Path folder;

    private final Map<String, String> settings = new HashMap<>();
    private RunScope scope;

    @BeforeEach
    void useTheFolder() {
        settings.put("warpgauge.outputDir", folder.resolve("out").toString());
        settings.put("warpgauge.baselineDir", folder.resolve("baselines").toString());
        set("warpgauge.required", "false");
        set("warpgauge.cudaTools", Inputs.cudaTools("13.1").toString());
    }

    private void set(String key, String value) {
        close();
        settings.put(key, value);
        Settings loaded = Settings.load(settings);
        scope = RunScope.open(() -> loaded);
    }

    @AfterEach
    void close() {
        if (scope != null) {
            scope.close();
        }
    }

    @Test
    void eachCheckPassesAtItsLimitAndFailsPastIt() throws Exception {
        CompiledKernels both = CompiledKernels.read(CHAIN, "sm_80", "sm_90");
        Map<String, Consumer<CompiledKernelsAssert>> failing = Map.of(
                "chain_crowded on sm_80 spills", CompiledKernelsAssert::hasNoSpills,
                "bytes of stack", CompiledKernelsAssert::hasNoStack,
                "chain_crowded on sm_90 uses 32",
                        all -> all.architecture("sm_90").kernel("chain_crowded").hasRegistersAtMost(31),
                "in blocks of 1024 threads allow 1 block per SM, limited by registers",
                        all -> all.hasTheoreticalOccupancyAtLeast(51, 1024),
                "limited by shared memory",
                        all -> all.kernel("chain_crowded").hasTheoreticalOccupancyAtLeast(100, 256, 40_000),
                "chain has only PTX", all -> all.isBuiltFor("sm_90"),
                "a kernel named \"chian\", but there is none", all -> all.kernel("chian"),
                "code for sm_75, but there is none", all -> all.architecture("sm_75"),
                "matches \"x$\", but there is none", all -> all.kernelsMatching("x$"));

        assertThat(both).hasSharedBytesAtMost(0).hasTheoreticalOccupancyAtLeast(50, 1024);
        assertThat(both).kernelsMatching("crowded").hasRegistersAtMost(32).hasTheoreticalOccupancyAtLeast(100, 256);
        failing.forEach((message, check) -> assertThatThrownBy(() -> check.accept(assertThat(both)))
                .isInstanceOf(AssertionFailedError.class)
                .hasMessageContaining(message));
        assertThatThrownBy(() -> GpuSoftAssertions.assertGpuSoftly(softly -> softly.assertThat(both)
                        .hasNoSpills()
                        .hasNoStack()
                        .kernel("chian")
                        .hasNoSpills()))
                .hasMessageContaining("3 failures");
    }

    @Test
    void aBinarysStackFailsAndRelocatableCodeNeverPasses() throws Exception {
        Path ptxas = Inputs.cudaTools("13.1").resolve("ptxas");
        Command.of(ptxas, "-arch=sm_90", CHAIN, "-o", folder.resolve("whole"))
                .run()
                .succeeded();
        Command.of(ptxas, "-c", "-arch=sm_90", CHAIN, "-o", folder.resolve("part"))
                .run()
                .succeeded();
        CompiledKernels part = CompiledKernels.read(folder.resolve("part"));

        assertThatThrownBy(() -> assertThat(CompiledKernels.read(folder.resolve("whole")))
                        .hasNoSpills())
                .hasMessageContaining("which is how a binary shows a spill");
        assertThatThrownBy(() -> assertThat(part).hasNoSpills()).isInstanceOf(AssertionFailedError.class);
        assertThatThrownBy(() -> assertThat(part).kernel("chain").hasNoSpills())
                .isInstanceOf(TestAbortedException.class)
                .hasMessageContaining("relocatable");
    }

    @Test
    void aMissingToolIsAnUncheckedCheck() throws Exception {
        set("warpgauge.cudaTools", folder.toString());
        CompiledKernels unread = CompiledKernels.read(CHAIN);
        List<Consumer<CompiledKernelsAssert>> checks = List.of(
                CompiledKernelsAssert::hasNoSpills,
                all -> all.kernel("chain").hasTheoreticalOccupancyAtLeast(1, 32),
                all -> all.isBuiltFor("sm_90"),
                all -> all.matchesBaseline("chains"));

        assertThat(checks)
                .allSatisfy(check -> assertThatThrownBy(() -> check.accept(assertThat(unread)))
                        .isInstanceOf(TestAbortedException.class)
                        .hasMessageContainingAll("there is no ptxas", "cuda-nvcc-tools"));
        set("warpgauge.required", "true");
        assertThatThrownBy(() -> assertThat(unread).hasNoSpills()).isInstanceOf(AssertionFailedError.class);
    }

    @Test
    void aBaselineIsAcceptedAndThenCatchesASpillAndALostArchitecture() throws Exception {
        CompiledKernels good = CompiledKernels.read(CHAIN, "sm_80", "sm_90");
        Path worse = Files.writeString(
                folder.resolve("worse.ptx"), Files.readString(CHAIN).replace(".minnctapersm 1", ".minnctapersm 2"));
        assertThat(inATest(() -> assertThat(good).matchesBaseline("chains")))
                .isInstanceOf(TestAbortedException.class)
                .hasMessageContaining("warpgauge accept");
        Command.java(
                        Main.class.getName(),
                        "accept",
                        "--from",
                        folder.resolve("out"),
                        "--to",
                        folder.resolve("baselines"))
                .run()
                .succeeded();

        assertThat(inATest(() -> assertThat(good).matchesBaseline("chains"))).isNull();
        assertThat(inATest(
                        () -> assertThat(CompiledKernels.read(CHAIN, "sm_90")).matchesBaseline("chains")))
                .hasMessageContaining("kernels built for sm_80 went from 2 to 0");
        assertThat(inATest(() -> assertThat(CompiledKernels.read(worse, "sm_80", "sm_90"))
                        .matchesBaseline("chains")))
                .isInstanceOf(AssertionFailedError.class)
                .hasMessageContaining("spilled bytes of chain on sm_80 went from 0 to");

        assertThat(folder.resolve("out/index.html")).doesNotExist();
        OpenChecks.writePages();
        assertThat(folder.resolve("out/index.html")).content().contains("spilled bytes of chain on sm_90");
    }

    /** Runs checks as an adapter would a test, and returns what they threw. */
    private static Throwable inATest(ThrowingCallable checks) {
        OpenChecks test = OpenChecks.begin();
        Throwable thrown = catchThrowable(checks);
        test.end(thrown instanceof TestAbortedException ? null : thrown);
        return thrown;
    }

    @Test
    void aTestThatFailsAnotherCheckHasNoBaselineAccepted() throws Exception {
        CompiledKernels spilling = CompiledKernels.read(CHAIN, "sm_80");
        set("warpgauge.accept", "true");

        assertThat(inATest(() -> assertThat(spilling).matchesBaseline("chains").hasNoSpills()))
                .hasMessageContaining("spills");
        assertThat(inATest(() -> GpuSoftAssertions.assertGpuSoftly(
                        softly -> softly.assertThat(spilling).hasNoSpills().matchesBaseline("chains"))))
                .hasMessageContaining("spills");
        assertThat(folder.resolve("baselines")).doesNotExist();
        assertThat(folder.resolve("out/candidates")).doesNotExist();
    }

    /** No adapter tells it when its test ends. */
    public static final class Unwatched {
        public static void main(String[] arguments) throws IOException {
            CompiledKernelsAssert kernels = assertThat(CompiledKernels.read(Path.of(arguments[0]), "sm_80"))
                    .matchesBaseline("chains");
            if (Boolean.parseBoolean(arguments[1])) {
                kernels.hasNoSpills();
            }
        }
    }

    @Test
    void whereNoAdapterWatchesTheWholeJvmMustPass() throws Exception {
        for (boolean fails : List.of(true, false)) {
            Command.java(
                            settings.entrySet().stream()
                                    .map(each -> "-D" + each)
                                    .toList(),
                            "-Dwarpgauge.accept=true",
                            Unwatched.class.getName(),
                            CHAIN,
                            fails)
                    .run();

            assertThat(Files.exists(folder.resolve("baselines"))).isEqualTo(!fails);
        }
    }
}
