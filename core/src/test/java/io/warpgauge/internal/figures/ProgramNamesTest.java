package io.warpgauge.internal.figures;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProgramNamesTest {
    private static List<String> shortened(String... names) {
        Map<String, String> shortest = ProgramNames.shortened(List.of(names));
        return Stream.of(names).map(shortest::get).toList();
    }

    @Test
    void aKernelHasItsPlainNameUnlessAnotherProgramHasOneLikeIt() {
        String scale = ProgramNames.recorded("scale", "", "one");

        assertThat(shortened(scale, ProgramNames.recorded("add", "", "one"))).containsExactly("scale", "add");
        assertThat(shortened(scale, ProgramNames.recorded("scale", "", "two"))).doesNotHaveDuplicates();
        assertThat(shortened(scale, ProgramNames.recorded("scale", "-DT=int", "one")))
                .doesNotHaveDuplicates();
        assertThat(shortened(ProgramNames.recorded("run", "", "one")).get(0)).startsWith("run<program ");
    }

    @Test
    void aMachinesIncludePathsRenameNothing() {
        assertThat(ProgramNames.recorded("scale", "-I /home/a/src -DN=1", "one"))
                .isEqualTo(ProgramNames.recorded("scale", "-I\"/build/b c\" -DN=1", "one"));
    }

    @Test
    void anEditedProgramIsPairedOnlyWhereThatIsCertain() {
        assertThat(ProgramNames.edited(
                        Set.of("run<program a>", "run<program b>"), Set.of("run<program a>", "run<program c>")))
                .containsExactly(Map.entry("run<program b>", "run<program c>"));
        assertThat(ProgramNames.edited(
                        Set.of("run<program a>", "run<program b>"), Set.of("run<program c>", "run<program d>")))
                .isEmpty();
    }
}
