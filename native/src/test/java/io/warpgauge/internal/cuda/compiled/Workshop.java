package io.warpgauge.internal.cuda.compiled;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.internal.cuda.CudaBackend;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.CompiledCode;
import io.warpgauge.testing.Inputs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One version of NVIDIA's tools, at work in a folder. */
record Workshop(Path tools, Path folder) {
    static final String ZOO =
            Inputs.checkout().resolve("native/src/test/cuda/zoo.cu").toString();

    static Workshop of(String version, Path folder) {
        return new Workshop(Inputs.cudaTools(version), folder);
    }

    /** Returns what the program printed. */
    String run(String program, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(tools.resolve(program).toString()));
        if (program.equals("nvcc")) {
            command.add("--allow-unsupported-compiler");
        }
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        return printed;
    }

    CompiledCode read(String file, String... architectures) throws Exception {
        return new CudaBackend()
                .readCompiled(
                        folder.resolve(file),
                        List.of(architectures),
                        Settings.load(Map.of(
                                "warpgauge.cudaTools",
                                tools.toString(),
                                "warpgauge.toolTimeoutSeconds",
                                tools.startsWith(folder) ? "1" : "600")),
                        step -> {});
    }
}
