package io.warpgauge.internal.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.internal.baseline.BaselineOption;
import io.warpgauge.junit.GpuBaseline;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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
}
