package io.warpgauge.nvidia;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.harness.Command;
import io.warpgauge.harness.JUnitRun;
import io.warpgauge.internal.cuda.decode.RawDump;
import io.warpgauge.internal.cuda.decode.SavedBuffer;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.DeviceArray;
import io.warpgauge.samples.Reduction;
import io.warpgauge.simulator.Simulator;
import io.warpgauge.testing.Inputs;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.bytedeco.cuda.global.cudart;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What NVIDIA's own library can confirm with no driver. CUPTI 13.2 crashes without one, so it is left out. */
class RealCuptiTest {
    @TempDir
    Path folder;

    static class EveryKind {
        @Test
        @GpuProfiled
        void records() {
            new Cuda(1).makeCurrent();
            DeviceArray remote = new DeviceArray(4);
            Reduction reduction = new Reduction(new Cuda(), 256);
            Simulator.nvtxPush("step");
            reduction.sumOnTheHost(3);
            Simulator.nvtxPop();
            Cuda.check(cudart.cuMemcpy(remote.address(), new DeviceArray(4).address(), 16));
            Cuda.check(cudart.cudaDeviceSynchronize());
        }
    }

    @ParameterizedTest
    @CsvSource({"12, 12.1", "13, 13.1"})
    void theRealWalkerFindsTheSimulatorsRecordsWhereTheSimulatorDoes(int major, String version) throws Exception {
        Path raw = folder.resolve("raw");
        assertThat(Command.java(
                                "-D" + RawDump.FOLDER_PROPERTY + "=" + raw,
                                JUnitRun.class.getName(),
                                EveryKind.class.getName())
                        .onSimulator("devices=2,cuda=" + major)
                        .run()
                        .output())
                .contains("records SUCCESSFUL");
        Path walker = build(version);

        Set<Integer> kinds = new TreeSet<>();
        List<String> kernels = new ArrayList<>();
        for (File file : raw.toFile().listFiles()) {
            SavedBuffer saved = SavedBuffer.read(file.toPath());
            Path bytes = Files.write(folder.resolve("buffer"), saved.bytes());

            assertThat(Command.of(walker, bytes).run().succeeded().output().strip())
                    .isEqualTo(Arrays.stream(saved.offsets())
                                    .mapToObj(offset -> offset + " ")
                                    .collect(Collectors.joining())
                            + "status " + saved.walkStatus());
            Arrays.stream(saved.offsets()).forEach(offset -> kinds.add((int) saved.bytes()[offset]));
            assertThat(saved.decode(row -> kernels.add(row.kind() == RowKind.KERNEL ? row.name() : "")))
                    .isEmpty();
        }
        assertThat(kinds).containsExactly(1, 2, 4, 5, 10, 12, 17, 22, 38, 49, 52);
        assertThat(kernels)
                .as("saved buffers keep their names")
                .filteredOn("reduce_sum"::equals)
                .hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"12.1", "12.9", "13.1"})
    void theRealLibraryNamesTheFunctionsThatTheCollectorWatches(String version) throws Exception {
        assertThat(Command.of(build(version)).run().succeeded().output().lines())
                .contains(
                        "cuLaunchKernel",
                        "cuLaunchKernelEx_ptsz",
                        "cuGraphLaunch",
                        "cuMemcpyHtoDAsync_v2",
                        "cuMemsetD8_v2",
                        "cuStreamBeginCapture_v2",
                        "cuStreamEndCapture_ptsz",
                        "cuCtxSynchronize")
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @MethodSource(Headers.VERSIONS)
    void theRealLibrariesExportWhatTheCollectorBinds(String version) throws Exception {
        Path lib = Inputs.cuda(version).resolve("lib");
        String symbols = Command.of(
                        "nm",
                        "-D",
                        "--defined-only",
                        "--without-symbol-versions",
                        lib.resolve("libcupti.so"),
                        lib.resolve("stubs/libcuda.so"))
                .run()
                .succeeded()
                .output();

        assertThat(Claims.ofTheCollector().stream()
                        .map(Claims.Claim::needs)
                        .filter(word -> word.startsWith("cu") && !word.equals("cuptiSubscribe_v2"))
                        .filter(word -> !version.equals("12.1") || !word.matches("cuptiActivityEnable\\w+Api")))
                .hasSizeGreaterThan(25)
                .allMatch(function -> symbols.contains(" T " + function + "\n"));
    }

    private Path build(String version) throws Exception {
        Path lib = Inputs.cuda(version).resolve("lib");
        new Headers(version, folder)
                .compile(
                        "#include \"real_cupti.cpp\"",
                        "-L",
                        lib,
                        "-lcupti",
                        "-Wl,-rpath," + lib,
                        "-o",
                        folder.resolve("real-cupti"))
                .succeeded();
        return folder.resolve("real-cupti");
    }
}
