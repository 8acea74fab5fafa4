package io.warpgauge.internal.figures;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.internal.store.CallKind;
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
}
