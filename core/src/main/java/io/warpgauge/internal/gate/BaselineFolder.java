package io.warpgauge.internal.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineJson;
import io.warpgauge.internal.text.StableHash;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder of baselines: one subfolder for each, with a file for each GPU model. */
public record BaselineFolder(Path root) {
    /** What differs between runs, or between versions of JUnit, in the name of the same parameterised test. */
    private static final Pattern INCIDENTAL = Pattern.compile("\\[\\d+] |@\\p{XDigit}+|\"");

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
     * Returns the folder in which the first format has this parameterised test's baseline. It went by position, which may
     * have changed since, so it is known by the name that it holds.
     *
     * @param byPosition the folder that the test's present position would give
     * @param isSibling tells the folders of the same method's other positions
     */
    Optional<String> formerFolder(Baseline run, String byPosition, Predicate<String> isSibling) {
        return Stream.concat(Stream.of(byPosition), folders().stream().filter(isSibling))
                .filter(folder -> holdsFormer(file(folder, run.gpu()), run.test(), folder.equals(byPosition)))
                .findFirst();
    }

    /** A file that can't be read is taken for the test's own if it is in the test's place, so that it is reported. */
    private static boolean holdsFormer(Path file, String test, boolean isInPlace) {
        try {
            Baseline stored = Files.exists(file) ? BaselineJson.read(file).get(0) : null;
            return stored != null
                    && stored.version1()
                    && withoutPosition(stored.test()).equals(withoutPosition(test));
        } catch (IOException damaged) {
            return isInPlace;
        }
    }

    /** Returns a test's name without its place among its siblings. */
    public static String withoutPosition(String name) {
        return INCIDENTAL.matcher(name).replaceAll("");
    }

    static String digestOf(Path file) throws IOException {
        return StableHash.of(new String(Files.readAllBytes(file), UTF_8), 12);
    }
}
