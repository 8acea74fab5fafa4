package io.warpgauge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.testing.Profiles;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KernelSelectionTest {
    private static final String GEMM =
            "void ns::(anonymous namespace)::gemm<float, (Mode)1, ns::Op<3> >(float const*, void (*)(int))";

    @ParameterizedTest
    @ValueSource(
            strings = {
                GEMM,
                "gemm",
                "ns::gemm",
                "gemm<float, (Mode)1, ns::Op<3> >",
                "ns::gemm<float, (Mode)1, ns::Op<3> >"
            })
    void aKernelIsSelectedWholeOrWithoutItsDecorations(String name) {
        assertThat(profileOf(GEMM, "gemm_epilogue").kernel(name).name()).isEqualTo(GEMM);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "saxpy|saxpy",
                "saxpy(int, float*)|saxpy",
                "std::enable_if<!(false), void>::type internal::gemvx::kernel<int>(Params<int>)|kernel",
                "void run(int)::{lambda()#1}::body<2>(int)|body",
                "triton_poi_fused_0d1d2d|triton_poi_fused_0d1d2d",
                "(unnamed)|(unnamed)"
            })
    void theBaseNameHasNoTypeNamespaceOrArguments(String whole, String base) {
        assertThat(KernelNames.baseName(whole)).isEqualTo(base);
    }

    @Test
    void aPartOfANameSelectsNothing() {
        assertThatThrownBy(() -> profileOf("saxpy").kernel("sax"))
                .hasMessage("No kernel is named \"sax\". The kernels are:\n  saxpy");
    }

    @Test
    void distinctKernelsAreCombinedOnlyOnPurpose() {
        GpuProfile profile = profileOf("void f<1>()", "void f<2>()");

        assertThatThrownBy(() -> profile.kernel("f"))
                .hasMessageStartingWith("2 different kernels are named \"f\".")
                .hasMessageContainingAll("void f<1>()", "void f<2>()");
        assertThat(profile.kernelsMatching("f<\\d>").count()).isEqualTo(2);
        assertThat(profile.kernels())
                .allSatisfy(
                        kernel -> assertThat(profile.kernel(kernel.shortName())).isSameAs(kernel));
    }

    @Test
    void shortNamesAreShortUniqueAndFixed() {
        String longName = "x".repeat(5000);

        assertThat(KernelNames.shortName(longName + "a"))
                .hasSize(48)
                .isNotEqualTo(KernelNames.shortName(longName + "b"));
        assertThat(KernelNames.shortName("void f<1>()")).isEqualTo("f#e73b7d");
    }

    private static GpuProfile profileOf(String... names) {
        Profiles profile = Profiles.window(100);
        Arrays.stream(names).forEach(name -> profile.kernel(name, 0, 10));
        return profile.build();
    }
}
