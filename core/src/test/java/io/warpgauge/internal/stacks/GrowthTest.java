package io.warpgauge.internal.stacks;

import static io.warpgauge.testing.Profiles.MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.testing.Profiles;
import java.util.List;
import org.junit.jupiter.api.Test;

class GrowthTest {
    private static List<String> grown(Profiles old, Profiles now) {
        return Growth.in(Baseline.callersOf(old.build().data(), now.build().data())).stream()
                .map(Growth::toString)
                .toList();
    }

    private static Profiles app(String encoding, String decoding, long decodeMillis) {
        return Profiles.window(100 * MS)
                .launchedBy("k", 0, 20 * MS, "App.main", encoding, "App.encode", "Ops.launch")
                .launchedBy("k", 30 * MS, (30 + decodeMillis) * MS, "App.main", decoding, "App.decode", "Ops.launch");
    }

    @Test
    void aLambdaThatRenumbersTheOthersIsNoGrowth() {
        assertThat(grown(
                        app("App.lambda$main$0", "App.lambda$main$1", 1),
                        app("App.lambda$main$1", "App.lambda$main$2", 3)))
                .singleElement()
                .asString()
                .contains("App.decode", "1 ms to 3 ms");
    }

    @Test
    void workUnderARenamedCallerKeepsItsOldTime() {
        assertThat(grown(app("App.run", "App.other", 1), app("App.runAll", "App.other", 3)))
                .singleElement()
                .asString()
                .contains("App.other", "1 ms to 3 ms");
    }

    private static Profiles layers(long normMillis) {
        Profiles profile = Profiles.window(1000 * MS);
        for (int layer = 0; layer < 12; layer++) {
            long start = 50 * MS * layer;
            profile.launchedBy("k", start, start + 10 * MS, "App.main", "Layer" + layer + ".run", "Ops.launch")
                    .launchedBy(
                            "k",
                            start + 20 * MS,
                            start + (20 + normMillis) * MS,
                            "App.main",
                            "Layer" + layer + ".run",
                            "Ops.norm",
                            "Ops.launch");
        }
        return profile;
    }

    @Test
    void aHelperOfManySmallCallersIsNamed() {
        assertThat(grown(layers(1), layers(4))).containsExactly("Ops.norm, in App.main: 12 ms to 48 ms, +300%");
    }
}
