package io.warpgauge.internal.cuda.locate;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class RedistJarTest {
    @Test
    @EnabledIfSystemProperty(named = "os.arch", matches = "amd64")
    void aPackedLibraryBecomesAFile(@TempDir Path cache) {
        System.setProperty("org.bytedeco.javacpp.cachedir", cache.toString());

        assertThat(RedistJar.extract("libpacked.txt").orElseThrow()).content().startsWith("Stands for a library");
        assertThat(RedistJar.extract("libabsent.so.13")).isEmpty();
    }
}
