package io.warpgauge.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.GpuProfile;
import io.warpgauge.LaunchShape;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineJson;
import io.warpgauge.internal.figures.KernelResources;
import io.warpgauge.internal.spi.CompiledCode;
import io.warpgauge.testing.Inputs;
import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResourcesTest {
    private static final long UNKNOWN = KernelResources.UNKNOWN;

    private static KernelResources kernel(String name, String sm, int registers, long stack, long spills, int shared) {
        return new KernelResources(name, sm, registers, stack, spills, shared, 360, true);
    }

    private static KernelResources gemm(int registers, long stack, long spills, int shared) {
        return kernel("gemm", "sm_80", registers, stack, spills, shared);
    }

    private static Baseline of(String compiler, KernelResources... kernels) {
        return Baseline.ofCompiled("made up", new CompiledCode(List.of(kernels), compiler));
    }

    private static Comparison compare(Baseline old, Baseline now, ComparisonOptions options) {
        return Comparison.ofBaselines(List.of(old), List.of(now), options, 1);
    }

    private static Comparison compare(KernelResources old, KernelResources... now) {
        return compare(of("", old), of("", now), ComparisonOptions.defaults());
    }

    @Test
    void aRiseFailsOnlyIfItLowersOccupancy() {
        assertThat(compare(gemm(64, 0, 0, 0), gemm(72, 0, 0, 0)))
                .matches(Comparison::isRegression)
                .hasToString(
                        "registers of gemm on sm_80 went from 64 to 72: 72 registers (was 64) allow 3 blocks of 256"
                                + " threads, not 4; occupancy falls from 50% to 37.5%");
        assertThat(compare(gemm(32, 0, 0, 1024), gemm(32, 0, 0, 40_000)).toString())
                .contains("40,000 shared bytes (was 1,024) allow 4 blocks");
        assertThat(compare(gemm(58, 0, 0, 0), gemm(64, 0, 0, 512)))
                .matches(listed -> !listed.isRegression() && listed.structure().size() == 2 && !listed.isUnchanged());
        assertThat(compare(gemm(72, 0, 0, 0), gemm(64, 0, 0, 0)).isRegression()).isFalse();
        assertThat(compare(kernel("k", "sm_61", 20, 0, 0, 0), kernel("k", "sm_61", 21, 0, 0, 0))
                        .toString())
                .contains("may lower occupancy");
    }

    @Test
    void aKnownBlockSizeExcusesTheOthers() {
        Baseline old = of("", gemm(40, 0, 0, 0));
        Baseline now = of("", gemm(64, 0, 0, 0));

        assertThat(compare(old, now, ComparisonOptions.defaults()).isRegression())
                .isTrue();
        assertThat(compare(old, now, ComparisonOptions.defaults().withBlockThreads(1024))
                        .isRegression())
                .isFalse();
        assertThatThrownBy(() -> compare(old, now, ComparisonOptions.defaults().ignoring("gemm")))
                .hasMessageContaining("ignored");
    }

    @Test
    void aNewOrLargerSpillFailsHoweverItShows() {
        KernelResources clean = gemm(32, 0, 0, 0);

        assertThat(List.of(
                        compare(clean, gemm(32, 16, 16, 0)),
                        compare(gemm(32, 64, 16, 0), gemm(32, 64, 24, 0)),
                        compare(clean, gemm(32, 16, UNKNOWN, 0)),
                        compare(gemm(32, 8, UNKNOWN, 0), gemm(32, UNKNOWN, UNKNOWN, 0)),
                        compare(clean, clean, gemm(32, 16, UNKNOWN, 0)),
                        compare(clean, clean, kernel("renamed", "sm_80", 32, 8, 8, 0))))
                .allMatch(Comparison::isRegression);
        assertThat(List.of(
                        compare(clean, gemm(32, 64, 0, 0)),
                        compare(gemm(32, 16, 16, 0), clean),
                        compare(gemm(32, 16, UNKNOWN, 0), gemm(32, 16, UNKNOWN, 0)),
                        compare(clean, kernel("renamed", "sm_80", 32, 0, 0, 0))))
                .noneMatch(Comparison::isRegression);
    }

    @Test
    void aLostArchitectureFailsAndANewCompilerIsNoted() {
        KernelResources hopper = kernel("gemm", "sm_90", 32, 0, 0, 0);
        KernelResources other = kernel("other", "sm_80", 8, 0, 0, 0);
        Baseline old = of("CUDA 12.9", gemm(32, 0, 0, 0), hopper, other);
        Comparison lost = compare(old, of("CUDA 13.1", hopper), ComparisonOptions.defaults());

        assertThat(lost).hasToString("kernels built for sm_80 went from 2 to 0 (gone)");
        assertThat(lost.notes()).containsExactly("the compiler changed from CUDA 12.9 to CUDA 13.1");
        assertThat(compare(old, of("CUDA 12.9", hopper, other), ComparisonOptions.defaults()))
                .hasToString("builds of gemm on sm_80 went from 1 to 0 (gone)");
    }

    @Test
    void aSlowerLiveKernelSaysWhatChangedInIt(@TempDir Path folder) throws IOException {
        LaunchShape lean = LaunchShape.ofBlock(256).withRegistersPerThread(32);
        LaunchShape heavy = lean.withRegistersPerThread(128).withLocalBytesPerThread(176);
        Path baseline = folder.resolve("old.json");
        Path profile = folder.resolve("new.json");
        BaselineJson.write(
                List.of(Baseline.of(Profiles.window(9_000_000)
                        .kernel("k", 0, 1_000_001, lean)
                        .build()
                        .data())),
                baseline);
        Profiles.window(9_000_000).kernel("k", 0, 2_000_001, heavy).build().write(profile);

        Comparison slower = compare(
                BaselineJson.read(baseline).get(0),
                Baseline.of(GpuProfile.read(profile).data()),
                ComparisonOptions.defaults());

        assertThat(slower.toString())
                .endsWith("and its registers went from 32 to 128, and its local bytes went from 0 to 176");
        assertThat(slower.notes()).singleElement().asString().startsWith("k is slower, and its registers");
    }

    @Test
    void theStoredFormOpensWholeAndIsWrittenWhole(@TempDir Path folder) throws IOException {
        Path fixture = Inputs.checkout().resolve("core/src/test/resources/baseline-v2-compiled.json");
        Baseline made = of("CUDA 13.1", gemm(64, 176, UNKNOWN, 1024), kernel("scan", "sm_90a", 32, 0, 0, 0));
        BaselineJson.write(List.of(made), folder.resolve("again.json"));

        assertThat(BaselineJson.read(fixture)).containsExactly(made);
        assertThat(BaselineJson.read(folder.resolve("again.json"))).containsExactly(made);
    }
}
