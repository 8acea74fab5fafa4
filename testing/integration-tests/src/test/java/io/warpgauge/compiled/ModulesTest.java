package io.warpgauge.compiled;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.compare.Comparison;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.harness.Command;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.settings.RunScope;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Binaries whose modules differ in what they ship, as nvcc builds them. */
class ModulesTest {
    private static final String SCALE =
            "extern \"C\" __global__ void scale(float* x, float a) { x[threadIdx.x] *= a; }";
    private static final String GATHER = "extern \"C\" __global__ void gather(float* x, int* i, int n) { float t[256];"
            + " for (int k = 0; k < n; k++) t[i[k] & 255] = x[k]; x[0] = t[i[0] & 255]; }";

    @TempDir
    Path folder;

    private final Path tools = Inputs.cudaTools("13.1");
    private final RunScope scope = RunScope.open(
            () -> Settings.load(Map.of("warpgauge.cudaTools", tools.toString(), "warpgauge.required", "true")));

    @AfterEach
    void close() {
        scope.close();
    }

    private Path build(String name, String source, String options) throws Exception {
        Path file = Files.writeString(folder.resolve(name + ".cu"), source);
        Command.of(
                        tools.resolve("nvcc"),
                        "--allow-unsupported-compiler",
                        file,
                        "-o",
                        folder.resolve(name),
                        List.of(options.split(" ", -1)))
                .run()
                .succeeded();
        return folder.resolve(name);
    }

    private CompiledKernels archive(Path... objects) throws Exception {
        Command.of("ar", "rc", folder.resolve("all.a"), List.of(objects)).run().succeeded();
        return CompiledKernels.read(folder.resolve("all.a"));
    }

    private static Comparison compare(Path old, Path now) throws IOException {
        return Comparison.ofBaselines(
                List.of(Baseline.ofCompiled(
                        "old", CompiledKernels.read(old).code().get())),
                List.of(Baseline.ofCompiled(
                        "new", CompiledKernels.read(now).code().get())),
                ComparisonOptions.defaults(),
                1);
    }

    @Test
    void aModuleWithOnlyPtxIsReadBesideMachineCode() throws Exception {
        CompiledKernels mixed = archive(
                build("a.o", SCALE, "-c -arch=sm_80"),
                build("b.o", GATHER, "-c -gencode arch=compute_80,code=compute_80"));

        assertThatThrownBy(() -> assertThat(mixed).hasNoStack())
                .hasMessageContaining("gather on sm_80 has 1,024 bytes of stack");
        assertThatThrownBy(() -> assertThat(mixed).isBuiltFor("sm_80")).hasMessageContaining("gather has only PTX");
        assertThat(mixed).kernel("scale").hasNoStack().isBuiltFor("sm_80");
        assertThatThrownBy(() -> assertThat(mixed).kernel("scale").isBuiltFor("sm_80", "sm_90"))
                .hasMessageContaining("scale is built only for sm_80");
    }

    @Test
    void aModuleWithOnlyLtoKeepsChecksOnAllKernelsFromPassing() throws Exception {
        CompiledKernels mixed = archive(
                build("a.o", SCALE, "-c -arch=sm_80"),
                build("b.o", GATHER, "-dc -gencode arch=compute_80,code=lto_80"));

        assertThatThrownBy(() -> assertThat(mixed).hasNoStack())
                .hasMessageContainingAll("Could not check", "b.o has LTO IR");
        assertThat(mixed).kernel("scale").hasNoStack();
    }

    @Test
    void losingMachineCodeOrThePtxForLaterGpusIsARegression() throws Exception {
        Path both = build("both", SCALE, "-fatbin -arch=sm_80");
        Path machine = build("machine", SCALE, "-fatbin -gencode arch=compute_80,code=sm_80");
        Path ptx = build("ptx", SCALE, "-fatbin -gencode arch=compute_80,code=compute_80");
        Path movedOn = build(
                "later", SCALE, "-fatbin -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=compute_90");

        assertThat(compare(both, machine).toString()).contains("as PTX for compute_80", "no GPU of sm_90 can run it");
        assertThat(compare(both, ptx).toString()).contains("with machine code went from 1 to 0");
        assertThat(Stream.of(compare(machine, both), compare(ptx, both), compare(both, movedOn)))
                .noneMatch(Comparison::isRegression);
    }

    @Test
    void embeddedPtxIsAssembledWithItsOwnOptionsAndForEachTarget() throws Exception {
        String hungry =
                "extern \"C\" __global__ void hungry(float* x) { float t[96];\n#pragma unroll\nfor (int k = 0; k < 96; k++) t[k] = x[k * 99];"
                        + " __syncthreads();\n#pragma unroll\nfor (int k = 0; k < 96; k++) x[k] = t[95 - k]; }";
        Path two = build(
                "two",
                hungry,
                "-fatbin -maxrregcount=32 -gencode arch=compute_75,code=compute_75 -gencode arch=compute_90,code=compute_90");

        assertThat(CompiledKernels.read(two).kernels().get())
                .extracting(CompiledKernel::architecture)
                .containsExactly("sm_75", "sm_90");
        assertThat(CompiledKernels.read(two, "sm_80", "sm_120").kernels().get())
                .extracting(CompiledKernel::registers)
                .containsExactly(32, 32);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-ptx", "-fatbin"})
    void relocatablePtxIsRead(String form) throws Exception {
        Path file = build(
                "rdc",
                "__device__ float f(float); extern \"C\" __global__ void k(float* x) { *x = f(*x); }",
                form + " -rdc=true -arch=compute_80");

        assertThat(CompiledKernels.read(file).kernels().get())
                .extracting(CompiledKernel::isLinked)
                .containsExactly(false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-ptx", "-cubin", "-shared -Xcompiler -fPIC -cudart none"})
    void aRecursiveCalleesFrameIsStack(String form) throws Exception {
        CompiledKernels kernels = CompiledKernels.read(build("calls", """
                __device__ __noinline__ float walk(int* i, int n) {
                    float t[256];
                    for (int k = 0; k < n; k++) t[i[k] & 255] = k;
                    return n < 2 ? t[i[0] & 255] : walk(i, n - 1) + t[i[n] & 255] * walk(i + 1, n - 2);
                }
                __device__ __noinline__ float once(int* i, int n) { float t[256]; for (int k = 0; k < n; k++) t[i[k] & 255] = k; return t[i[0] & 255]; }
                extern "C" __global__ void deep(float* x, int* i, int n) { *x = walk(i, n); }
                extern "C" __global__ void bounded(float* x, int* i, int n) { *x = once(i, n); }
                extern "C" __global__ void flat(float* x) { *x = 1 / x[1]; }
                """, form + " -arch=sm_80"));

        assertThatThrownBy(() -> assertThat(kernels).kernel("deep").hasNoStack())
                .hasMessageContaining("a stack with no bound");
        assertThatThrownBy(() -> assertThat(kernels).kernel("deep").hasNoSpills())
                .isInstanceOf(AssertionError.class);
        assertThat(kernels).kernel("bounded").hasStackBytesAtMost(1100);
        assertThat(kernels).kernel("flat").hasNoStack().hasNoSpills();
    }

    @Test
    void aCubinKeepsItsFamily() throws Exception {
        assertThat(CompiledKernels.read(build("family", SCALE, "-cubin -gencode arch=compute_100f,code=sm_100f"))
                        .kernels()
                        .get())
                .extracting(CompiledKernel::architecture)
                .containsExactly("sm_100f");
    }

    @Test
    void a32BitEntryIsNamedAndTheRestOfItsJarIsRead() throws Exception {
        Path jar = folder.resolve("k.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry("narrow.ptx"));
            zip.write(".version 4.3\n.target sm_30\n.address_size 32\n.entry scale() { ret; }".getBytes(UTF_8));
            zip.putNextEntry(new ZipEntry("wide.ptx"));
            zip.write(Files.readAllBytes(build("wide", SCALE, "-ptx")));
        }
        CompiledKernels kernels = CompiledKernels.read(jar);

        assertThat(kernels).hasNoStack();
        assertThat(kernels.code().get().warnings()).containsExactly("narrow.ptx is left out, as it is 32-bit code");
    }
}
