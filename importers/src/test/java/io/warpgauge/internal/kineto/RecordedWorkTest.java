package io.warpgauge.internal.kineto;

import io.warpgauge.GpuProfile;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.testing.GateProperties;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The gate's properties, on real GPUs' recordings. */
class RecordedWorkTest {
    static Stream<String> recordings() throws IOException {
        return Inputs.allExpected().properties().stream()
                .map(Map.Entry::getKey)
                .filter(name -> !name.matches(".*_ranks/.*[1-9]\\..*"));
    }

    @ParameterizedTest
    @MethodSource("recordings")
    void theGatesPropertiesHold(String name, @TempDir Path folder) throws IOException {
        ProfileData recorded = GpuProfile.read(Inputs.recording(name)).data();
        // Some have lost records, which would leave every comparison undecided.
        ProfileData run = recorded.withEvents(recorded.window(), recorded.tables(), List.of());
        GateProperties properties =
                new GateProperties(List.of(run), ComparisonOptions.defaults(), new Random(name.hashCode()));

        GateProperties.passesAgainstItself(run);
        GateProperties.doublingIsNeverGreen(run);
        properties.worseIsNeverGreener(run, 8);
        properties.orderAndFilesChangeNoVerdict(GateProperties.slowed(run, 1.06, row -> true), folder);
    }
}
