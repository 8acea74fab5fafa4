package io.warpgauge.nvidia;

import io.warpgauge.harness.Command;
import io.warpgauge.testing.Inputs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Compiles C++ against one version of NVIDIA's real headers. */
record Headers(String version, Path folder) {
    static final String VERSIONS = "io.warpgauge.nvidia.Headers#versions";

    static List<String> versions() {
        return List.of("12.1", "12.9", "13.1", "13.2");
    }

    static Path resource(String name) {
        return Inputs.checkout()
                .resolve("testing/integration-tests/src/test/cpp")
                .resolve(name);
    }

    static Path simulatorSources() {
        return Inputs.checkout().resolve("testing/simulator/src/main/cpp");
    }

    Command.Result compile(String source, Object... options) throws Exception {
        Path file = Files.writeString(folder.resolve("check.cpp"), source);
        return Command.of(
                        "g++",
                        "-std=c++17",
                        "-w",
                        "-I",
                        resource(""),
                        "-I",
                        simulatorSources(),
                        "-I",
                        Inputs.checkout().resolve("native/src/main/cpp"),
                        "-I",
                        Inputs.cuda(version).resolve("include"),
                        file,
                        List.of(options))
                .run();
    }

    /** Returns every word that the headers have after preprocessing. */
    Set<String> words() throws Exception {
        return Pattern.compile("\\w+")
                .matcher(compile("#include \"real_abi.h\"", "-E", "-P")
                        .succeeded()
                        .output())
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }
}
