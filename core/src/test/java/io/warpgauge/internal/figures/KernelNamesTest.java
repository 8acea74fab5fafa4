package io.warpgauge.internal.figures;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.internal.store.CallKind;
import io.warpgauge.internal.views.KernelSelection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KernelNamesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "void a::b<int, c::d>(float (*)(int))|b",
                "std::enable_if<true, void>::type gemv<int>(int)|gemv",
                "outer(int)::inner(float)|inner",
                "my kernel|my kernel"
            })
    void theBaseNameHasNoReturnTypeScopeOrParameters(String name, String base) {
        assertThat(KernelNames.baseName(name)).isEqualTo(base);
    }

    /** Going back over such a name for each of its signs would take hours. */
    @ParameterizedTest
    @ValueSource(strings = {"a ", "(>", "_v1", "Launch"})
    void aNameOfMegabytesIsShortenedLikeAnyOther(String part) {
        String name = "cu" + part.repeat(1_000_000) + ")::".repeat(part.contains("(") ? 1_000_000 : 0) + "x";

        assertThat(KernelNames.shortName(name)).matches("\\w{1,41}#\\w{6}");
        assertThat(ApiNames.plain(name)).hasSameSizeAs(name);
        assertThat(CudaCalls.kindOf(name)).isNotEqualTo(CallKind.LAUNCH);
    }

    @Test
    void aLibrarysBareTemplateIsNamedByWhatItRuns() {
        String cutlass =
                "void cutlass::Kernel2<cutlass_80_simt_sgemm_128x64_8x5_tn_align1>(cutlass_80_simt_sgemm_128x64_8x5_tn_align1::Params)";
        String digest = KernelNames.plainShortName(cutlass).substring("Kernel2".length());

        assertThat(KernelNames.shortName(cutlass)).isEqualTo("cutlass_80_simt_sgemm_128x64_8x5_tn_align" + digest);
        assertThat(KernelSelection.isNamed(cutlass, "Kernel2" + digest)).isTrue();
        assertThat(KernelNames.shortName("void cutlass::device_kernel<flash::FlashAttnFwdSm90<a::b, 1> >(P)"))
                .startsWith("FlashAttnFwdSm90#");
        assertThat(KernelNames.shortName(
                        "std::enable_if<!(false), void>::type internal::gemvx::kernel<int, int, float>(P)"))
                .startsWith("gemvx.kernel#");
        assertThat(KernelNames.shortName("void kernel<float>(float*)")).startsWith("kernel#");
        assertThat(KernelNames.shortName("kernel")).isEqualTo("kernel");
    }
}
