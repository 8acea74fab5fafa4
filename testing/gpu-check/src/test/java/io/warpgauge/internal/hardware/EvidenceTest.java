package io.warpgauge.internal.hardware;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvidenceTest {
    @Test
    void staysUnderItsLimitKeepsLogsFirstAndNamesWhatItLeavesOut(@TempDir Path folder, @TempDir Path output)
            throws IOException {
        Random random = new Random(1);
        for (String name : List.of("a.json", "b.json", "c.json", "hs_err.log")) {
            byte[] incompressible = new byte[name.endsWith(".log") ? 600_000 : 200_000 + name.charAt(0)];
            random.nextBytes(incompressible);
            Files.write(folder.resolve(name), incompressible);
        }
        Path archive = output.resolve("evidence.zip");

        assertThat(Evidence.pack(folder, archive, 1_000_000)).containsExactly("the end of hs_err.log", "c.json");
        assertThat(Files.size(archive)).isLessThan(1_000_000);
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName)).containsExactly("hs_err.log", "a.json", "b.json");
        }
    }
}
