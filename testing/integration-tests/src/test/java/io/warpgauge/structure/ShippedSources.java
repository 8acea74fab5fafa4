package io.warpgauge.structure;

import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The source files of the modules that users get. */
final class ShippedSources {
    private ShippedSources() {}

    static List<Path> all() {
        List<Path> sources = new ArrayList<>();
        try (Stream<Path> top = Files.list(Inputs.checkout());
                Stream<Path> adapters = Files.list(Inputs.checkout().resolve("adapters"))) {
            for (Path module : Stream.concat(top, adapters).toList()) {
                Path root = module.resolve("src/main/java");
                if (Files.isDirectory(root) && !module.getFileName().toString().startsWith("sample-")) {
                    try (Stream<Path> files = Files.walk(root)) {
                        files.filter(Files::isRegularFile).forEach(sources::add);
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return sources;
    }
}
