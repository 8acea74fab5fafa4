package io.warpgauge.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The words of each source file in the project around a folder, which show whether a test has been deleted. */
final class TestSources {
    private static final Pattern SOURCE = Pattern.compile(".*\\.(java|kt|scala|groovy)");
    private static final Pattern NOT_IN_A_WORD = Pattern.compile("[^\\p{L}\\p{N}_$]+");

    enum State {
        PRESENT,
        GONE,
        NOT_SEEN
    }

    private record Source(Set<String> words, boolean mayInherit) {}

    private final List<Source> sources = new ArrayList<>();

    TestSources(Path within) throws IOException {
        Files.walkFileTree(
                projectAround(within.toRealPath()),
                Set.of(FileVisitOption.FOLLOW_LINKS),
                Integer.MAX_VALUE,
                new SimpleFileVisitor<>() {
                    @Override
                    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                        return failure instanceof FileSystemLoopException
                                ? FileVisitResult.CONTINUE
                                : super.visitFileFailed(file, failure);
                    }

                    @Override
                    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                        return folder.endsWith(".git") || folder.endsWith("node_modules")
                                ? FileVisitResult.SKIP_SUBTREE
                                : FileVisitResult.CONTINUE;
                    }

                    @Override
                    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                        if (SOURCE.matcher(file.toString()).matches() && Files.isRegularFile(file)) {
                            Set<String> words = NOT_IN_A_WORD
                                    .splitAsStream(new String(Files.readAllBytes(file), UTF_8))
                                    .collect(Collectors.toSet());
                            sources.add(new Source(
                                    words,
                                    !file.toString().endsWith(".java")
                                            || words.contains("extends")
                                            || words.contains("implements")));
                        }
                        return FileVisitResult.CONTINUE;
                    }
                });
    }

    /** That is the module whose {@code src} holds the folder, or else the folder above it. */
    private static Path projectAround(Path folder) {
        for (Path above = folder; above.getParent() != null; above = above.getParent()) {
            if (above.endsWith("src")) {
                return above.getParent();
            }
        }
        return Objects.requireNonNullElse(folder.getParent(), folder);
    }

    State stateOf(Orphans.Method method) {
        // A long name has lost its start, and a mark stands for any character that a file's name can't have.
        List<String> packages = Arrays.stream(method.qualifier().split("\\.", -1))
                .skip(1)
                .filter(word -> word.matches("[A-Za-z0-9]+"))
                .toList();
        List<Source> ofTheClass = sources.stream()
                .filter(source -> source.words.contains(method.type()) && source.words.containsAll(packages))
                .toList();
        if (ofTheClass.stream().anyMatch(source -> source.words.contains(method.name()))) {
            return State.PRESENT;
        }
        if (ofTheClass.stream().anyMatch(Source::mayInherit)) {
            return sources.stream().anyMatch(source -> source.words.contains(method.name()))
                    ? State.PRESENT
                    : State.NOT_SEEN;
        }
        return ofTheClass.isEmpty() && sources.stream().noneMatch(source -> source.words.containsAll(packages))
                ? State.NOT_SEEN
                : State.GONE;
    }
}
