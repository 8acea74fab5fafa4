package io.warpgauge.internal.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.internal.baseline.BaselineOption;
import io.warpgauge.junit.GpuBaseline;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CasesTest {
    @Test
    void anAddressIsLeftOutAndMakesThePositionCount() {
        assertThat(Stream.of(
                                "[2] 5, a.B$$Lambda$12/0x00007f3a4c0a1b28@1b6d3586",
                                "[1] 5, a.B$$Lambda/0x000000008a0c2000@7e0ea639")
                        .map(Cases.Description::ofName))
                .containsOnly(new Cases.Description("5, a.B$$Lambda", "5, a.B$$Lambda", false));
        assertThat(Cases.Description.ofName("[3] Size[rows=4]").isWhole()).isTrue();
    }

    @Test
    void setsAndMapsAreInOneOrder() {
        assertThat(Cases.describe(List.of(new LinkedHashSet<>(List.of("b", "a")), Map.of("y", 2, "x", 1))))
                .contains("[a, b], [[x, 1], [y, 2]]");
    }

    @Test
    void theAnnotationHasEachOptionWithItsDefault() throws NoSuchMethodException {
        assertThat(GpuBaseline.class.getDeclaredMethods()).hasSameSizeAs(BaselineOption.values());
        for (BaselineOption option : BaselineOption.values()) {
            if (GpuBaseline.class.getMethod(option.attribute()).getDefaultValue() instanceof Double usual) {
                assertThat(usual).isIn(option.usual(), (double) Budget.UNSET);
            }
        }
    }

    private record Options(Set<String> flags, int size) {}

    @Test
    void aRecordGoesByItsComponentsAndNamedDataByItsName() {
        assertThat(Cases.Description.of(List.of(new Options(new LinkedHashSet<>(List.of("b", "a")), 5)), "case 1")
                        .text())
                .isEqualTo("Options[[a, b], 5]");
        assertThat(Cases.Description.of(List.of(new Random(1).ints(100).toArray(), 5), "[1] random input, 5")
                        .text())
                .isEqualTo(Cases.Description.of(List.of(new Random(2).ints(100).toArray(), 5), "[2] random input, 5")
                        .text());
    }
}
