package io.warpgauge.internal.gate;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineJson;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder of baselines: one subfolder for each, with a file for each GPU model. */
public record BaselineFolder(Path root) {
    /** An object's identity hash, and what the JVM adds to the name of a lambda's class. */
    private static final Pattern ADDRESS = Pattern.compile("(?<=\\$\\$Lambda)[$/][\\w$/]*|@\\p{XDigit}+");

    /** That, and what differs between versions of JUnit or with a case's place. */
    private static final Pattern INCIDENTAL = Pattern.compile(ADDRESS.pattern() + "|\\[\\d+] |\"");

    public Path file(String folder, String gpu) {
        return root.resolve(folder)
                .resolve(gpu.toLowerCase(Locale.ROOT)
                                .replaceAll("[^a-z0-9]+", "-")
                                .replaceAll("^-|-$", "") + ".json");
    }

    /** Returns the files of one baseline, whatever their GPU. */
    public List<Path> filesOf(String folder) {
        return list(root.resolve(folder)).stream()
                .filter(file -> file.toString().endsWith(".json"))
                .toList();
    }

    public List<String> folders() {
        return list(root).stream()
                .filter(Files::isDirectory)
                .map(path -> String.valueOf(path.getFileName()))
                .toList();
    }

    private static List<Path> list(Path folder) {
        File[] files = folder.toFile().listFiles();
        return files == null
                ? List.of()
                : Arrays.stream(files).map(File::toPath).sorted().toList();
    }

    /**
     * Returns the folder in which an earlier release put this case's baseline. Positions may have changed since, so it is known by
     * the name that it holds.
     *
     * @param suffix what follows the case's key in the folder's name
     */
    Optional<String> earlierFolder(CaseKeys keys, String suffix, Baseline run, RunMemory memory) {
        Pattern sibling = Pattern.compile(
                Pattern.quote(keys.siblingPrefix()) + "(-\\d+)+-\\p{XDigit}{8}" + Pattern.quote(suffix));
        return keys.earlier().stream()
                .filter(earlier -> holds(earlier, suffix, run))
                .map(earlier -> earlier.key() + suffix)
                .findFirst()
                .or(() -> (keys.siblingPrefix().isEmpty()
                                ? Stream.<String>empty()
                                : memory.folders(this, keys.siblingPrefix()))
                        .filter(sibling.asMatchPredicate())
                        .filter(folder -> stored(folder, run)
                                .filter(old -> old.version1() && isSameCase(old, run, keys.needsPlace()))
                                .isPresent())
                        .findFirst());
    }

    /** Returns whether an earlier release kept this case apart from a sibling that is described alike. */
    boolean keptApart(CaseKeys keys, String suffix, Baseline run) {
        return keys.earlier().stream()
                .anyMatch(earlier -> !earlier.needsSamePosition()
                        && stored(earlier.key() + suffix, run)
                                .filter(old -> !old.version1() && isSameCase(old, run, false))
                                .isPresent());
    }

    /** A file that can't be read is taken for the test's own, so that it is reported. */
    private boolean holds(CaseKeys.Earlier earlier, String suffix, Baseline run) {
        return Files.exists(file(earlier.key() + suffix, run.gpu()))
                && stored(earlier.key() + suffix, run)
                        .map(old -> isSameCase(old, run, earlier.needsSamePosition()))
                        .orElse(true);
    }

    private Optional<Baseline> stored(String folder, Baseline run) {
        try {
            return Files.exists(file(folder, run.gpu()))
                    ? Optional.of(BaselineJson.read(file(folder, run.gpu())).get(0))
                    : Optional.empty();
        } catch (IOException damaged) {
            return Optional.empty();
        }
    }

    private static boolean isSameCase(Baseline old, Baseline run, boolean withPosition) {
        UnaryOperator<String> plain =
                withPosition ? name -> withoutAddresses(name).replace("\"", "") : BaselineFolder::withoutPosition;
        return plain.apply(old.test()).equals(plain.apply(run.test()));
    }

    /** Returns a name without what differs in it from one JVM to the next. */
    public static String withoutAddresses(String name) {
        return ADDRESS.matcher(name).replaceAll("");
    }

    /** Returns a test's name without its place among its siblings. */
    public static String withoutPosition(String name) {
        return INCIDENTAL.matcher(name).replaceAll("");
    }
}
