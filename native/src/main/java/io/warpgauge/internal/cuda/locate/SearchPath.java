package io.warpgauge.internal.cuda.locate;

import io.warpgauge.internal.io.NumberOrder;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The folders in which toolkits, conda and pip put NVIDIA's libraries, most deliberate first. */
final class SearchPath {
    private static final List<String> TOOLKITS =
            List.of("usr/local/cuda", "usr/local/cuda-*", "opt/cuda", "opt/nvidia/hpc_sdk/*/*/cuda/*");
    private static final List<String> SYSTEM_PREFIXES = List.of("usr/local", "usr", "opt/conda", "opt/venv");
    private static final List<String> IN_A_TOOLKIT = List.of("lib64", "extras/CUPTI/lib64", "targets/*/lib", "lib");
    private static final List<String> IN_A_PYTHON_PREFIX = List.of("lib*/python3*/*-packages/nvidia/*/lib");

    private final Map<String, String> environment;
    private final Path root;

    /** The root is "/" except in tests. */
    SearchPath(Map<String, String> environment, Path root) {
        this.environment = environment;
        this.root = root;
    }

    /** Each stage is listed only if those before it had nothing. */
    List<Supplier<Stream<Path>>> stages() {
        return List.of(
                () -> listed("LD_LIBRARY_PATH"),
                () -> listed("CUDA_HOME", "CUDA_PATH", "CUDA_ROOT").flatMap(SearchPath::inPrefix),
                () -> listed("CONDA_PREFIX", "VIRTUAL_ENV").flatMap(SearchPath::inPrefix),
                () -> TOOLKITS.stream()
                        .flatMap(pattern -> expand(root, pattern))
                        .flatMap(SearchPath::inPrefix),
                () -> Stream.of("usr/lib/*-linux-gnu", "usr/lib64").flatMap(pattern -> expand(root, pattern)),
                () -> listed("PYTHONPATH").flatMap(folder -> expand(folder, "nvidia/*/lib")),
                () -> Stream.concat(
                                listed("PATH").map(bin -> bin.resolve("..").normalize()),
                                listed("HOME").map(home -> home.resolve(".local")))
                        .flatMap(SearchPath::inPrefix),
                () -> SYSTEM_PREFIXES.stream().map(root::resolve).flatMap(SearchPath::inPrefix));
    }

    /** Returns the folders that may hold the toolkit's programs. */
    Stream<Path> programFolders() {
        Stream<Path> prefixes = Stream.of(
                        listed("CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CONDA_PREFIX", "VIRTUAL_ENV"),
                        TOOLKITS.stream().flatMap(pattern -> expand(root, pattern)),
                        listed("PATH").map(bin -> bin.resolve("..").normalize()),
                        listed("HOME").map(home -> home.resolve(".local")),
                        SYSTEM_PREFIXES.stream().map(root::resolve))
                .flatMap(some -> some);
        return Stream.of(
                        listed("PATH"),
                        prefixes.flatMap(SearchPath::programsInPrefix),
                        listed("PYTHONPATH").flatMap(folder -> expand(folder, "nvidia/*/bin")))
                .flatMap(some -> some);
    }

    static Stream<Path> programsInPrefix(Path prefix) {
        return Stream.of("bin", "lib*/python3*/*-packages/nvidia/*/bin").flatMap(pattern -> expand(prefix, pattern));
    }

    static Stream<Path> inPrefix(Path prefix) {
        return Stream.concat(IN_A_TOOLKIT.stream(), IN_A_PYTHON_PREFIX.stream())
                .flatMap(pattern -> expand(prefix, pattern));
    }

    private Stream<Path> listed(String... variables) {
        return Arrays.stream(variables)
                .flatMap(variable ->
                        Arrays.stream(environment.getOrDefault(variable, "").split(":", -1)))
                .filter(entry -> !entry.isEmpty())
                .flatMap(SearchPath::asPath);
    }

    private static Stream<Path> asPath(String entry) {
        try {
            return Stream.of(Path.of(entry));
        } catch (InvalidPathException unmappableInThisLocale) {
            return Stream.empty();
        }
    }

    private static Stream<Path> expand(Path base, String pattern) {
        List<Path> found = List.of(base);
        for (String step : pattern.split("/", -1)) {
            found = found.stream()
                    .flatMap(folder -> step.contains("*") ? children(folder, step) : Stream.of(folder.resolve(step)))
                    .filter(Files::isDirectory)
                    .toList();
        }
        return found.stream();
    }

    /** Lists the later versions first. */
    static Stream<Path> children(Path folder, String glob) {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
            entries.forEach(children::add);
        } catch (IOException | DirectoryIteratorException unreadable) {
            return Stream.empty();
        }
        List<Path> sorted = NumberOrder.sorted(children);
        Collections.reverse(sorted);
        return sorted.stream();
    }
}
