package io.warpgauge.forked;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class ReadmeTest {
    @Test
    void theExampleIsASampleThatRuns() throws IOException {
        String readme = Files.readString(Inputs.checkout().resolve("README.md"));
        String example = readme.substring(readme.indexOf("void staysWithinBudget"), readme.indexOf("\n}\n```"));
        String sample = Files.readString(
                Inputs.checkout().resolve("sample-tests/src/test/java/io/warpgauge/samples/SaxpyTest.java"));

        assertThat(sample).containsIgnoringWhitespaces(example);
    }
}
