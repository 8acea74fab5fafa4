package io.warpgauge.internal.cuda.locate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.UnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocatorTest {
    @TempDir
    Path root;

    private final Map<String, String> environment = new HashMap<>();
    private final Map<String, String> properties = new HashMap<>();
    private Optional<Path> packaged = Optional.empty();

    @ParameterizedTest
    @CsvSource({
        "LD_LIBRARY_PATH, some/dir, some/dir",
        "CUDA_HOME, toolkit, toolkit/extras/CUPTI/lib64",
        "CUDA_HOME, toolkit, toolkit/targets/x86_64-linux/lib",
        "CONDA_PREFIX, env, env/lib",
        "VIRTUAL_ENV, venv, venv/lib/python3.12/site-packages/nvidia/cu13/lib",
        "PATH, py/bin, py/lib/python3.11/site-packages/nvidia/cuda_cupti/lib",
        "PYTHONPATH, site, site/nvidia/cu13/lib",
        "HOME, home, home/.local/lib/python3.10/site-packages/nvidia/cu13/lib",
        "NONE, none, usr/local/cuda/lib64",
        "NONE, none, usr/local/cuda-13.0/extras/CUPTI/lib64",
        "NONE, none, usr/lib/x86_64-linux-gnu",
        "NONE, none, usr/local/lib/python3.12/dist-packages/nvidia/cu13/lib"
    })
    void findsEachKindOfInstall(String variable, String value, String folder) throws Exception {
        environment.put(variable, root.resolve("absent") + "::" + root.resolve(value));
        Path library = install(folder + "/libcupti.so.13");

        assertThat(locate(13, 12)).isEqualTo(library);
    }

    @Test
    void prefersALoadedCopyThenTheUsersThenTheSearchThenTheJar() throws Exception {
        packaged = Optional.of(install("cache/libcupti.so.13"));
        assertThat(locate(13)).isEqualTo(packaged.get());

        Path toolkit = install("usr/local/cuda/lib64/libcupti.so.13");
        assertThat(locate(13)).isEqualTo(toolkit);

        Path chosen = install("mine/libcupti.so.13");
        properties.put("warpgauge.cupti", chosen.getParent().toString());
        assertThat(locate(13)).isEqualTo(chosen);

        Path loaded = install("with space/libcupti.so.2025.3.1");
        Files.writeString(root.resolve("maps"), "7f00-7f10 r-xp 00000000 08:01 42     " + loaded + "\n");
        assertThat(locate(13)).isEqualTo(loaded);
    }

    @Test
    void takesTheLatestToolkitThatTheDriverCanRunAndThatLoads() throws Exception {
        Path for13 = install("usr/local/cuda-13.0/lib64/libcupti.so.13");
        install("usr/local/cuda-12.9/lib64/libcupti.so.12");
        Path latest12 = install("usr/local/cuda-12.10/lib64/libcupti.so.12");

        assertThat(locate(13, 12)).isEqualTo(for13);
        assertThat(locate(12)).isEqualTo(latest12);
        Files.writeString(for13, "broken");
        assertThat(locate(13, 12)).isEqualTo(latest12);
    }

    @Test
    void aWrongSettingIsReportedAndNotPassedOver() throws IOException {
        install("usr/local/cuda/lib64/libcupti.so.13");
        properties.put("warpgauge.cupti", "/absent");

        assertThatThrownBy(() -> locate(13))
                .hasMessageStartingWith("warpgauge.cupti is /absent, where there is no usable libcupti.so.13.");
    }

    @Test
    void findingNothingGivesTheCure() {
        assertThatThrownBy(() -> locate(13, 12))
                .hasMessageContainingAll(
                        "no usable libcupti.so.13 or libcupti.so.12", "cuda-redist", "set warpgauge.cupti");
    }

    private Path install(String file) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        return Files.createFile(root.resolve(file));
    }

    private Path locate(Integer... majors) throws UnavailableException {
        Locator locator = new Locator(
                Settings.of(Map.of(), properties, Map.of()),
                new SearchPath(environment, root),
                root.resolve("maps"),
                name -> packaged);
        return locator.load(
                NvidiaLibrary.CUPTI,
                List.of(majors),
                file -> file.toFile().length() == 0 ? Optional.empty() : Optional.of("invalid ELF header"));
    }
}
