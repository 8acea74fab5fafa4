package io.warpgauge.internal.cuda.locate;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.UnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds and loads a toolkit library: the copy that the process already has, the user's, or the first that works. */
public final class Locator {
    private final Settings settings;
    private final SearchPath searchPath;
    private final Path memoryMap;
    private final Function<String, Optional<Path>> packaged;

    Locator(Settings settings, SearchPath searchPath, Path memoryMap, Function<String, Optional<Path>> packaged) {
        this.settings = settings;
        this.searchPath = searchPath;
        this.memoryMap = memoryMap;
        this.packaged = packaged;
    }

    public static Locator onThisMachine(Settings settings) {
        return new Locator(
                settings,
                new SearchPath(System.getenv(), Path.of("/")),
                Path.of("/proc/self/maps"),
                RedistJar::extract);
    }

    /**
     * Returns the first candidate that loads.
     *
     * @param majors the CUDA versions that will do, best first
     * @param loader loads a file, and returns what went wrong
     */
    public Path load(NvidiaLibrary library, List<Integer> majors, Function<Path, Optional<String>> loader)
            throws UnavailableException {
        List<String> errors = new ArrayList<>();
        Set<Path> tried = new HashSet<>();
        for (Supplier<Stream<Path>> stage : stages(library, majors)) {
            for (Path candidate :
                    stage.get().map(Path::toAbsolutePath).filter(tried::add).toList()) {
                Optional<String> error = loader.apply(candidate);
                if (error.isEmpty()) {
                    return candidate;
                }
                errors.add(error.get());
            }
        }
        String wanted = majors.stream().map(library::fileName).collect(Collectors.joining(" or "));
        String key = library.setting.key();
        String failures = errors.isEmpty() ? "" : " (" + String.join("; ", errors) + ")";
        Optional<Path> chosen = settings.get(library.setting);
        if (chosen.isPresent()) {
            throw new UnavailableException(
                    key + " is " + chosen.get() + ", where there is no usable " + wanted + failures,
                    "Set it to that file or to its folder, or unset it.");
        }
        throw new UnavailableException(
                "no usable " + wanted
                        + " was found on LD_LIBRARY_PATH, in CUDA_HOME, in the usual toolkit folders, or in a conda or pip install"
                        + failures,
                "Install the CUDA toolkit or conda's " + library.condaPackage
                        + ", add org.bytedeco:cuda-redist to the class path, or set " + key + " to the file.");
    }

    /** Returns one of the toolkit's programs, such as cuobjdump. */
    public Path program(String name, String condaPackages) throws UnavailableException {
        Optional<Path> chosen = settings.get(Setting.CUDA_TOOLS);
        String key = Setting.CUDA_TOOLS.key();
        return chosen.map(path -> Stream.concat(Stream.of(path), SearchPath.programsInPrefix(path)))
                .orElseGet(searchPath::programFolders)
                .map(folder -> folder.resolve(name).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .orElseThrow(() -> new UnavailableException(
                        chosen.map(path -> key + " is " + path + ", where there is no " + name)
                                .orElse(
                                        "no " + name
                                                + " was found on the PATH, in CUDA_HOME, in the usual toolkit folders, or in a conda or pip install"),
                        "Install the CUDA toolkit, or conda's " + condaPackages + ", or set " + key
                                + " to their folder."));
    }

    private List<Supplier<Stream<Path>>> stages(NvidiaLibrary library, List<Integer> majors) {
        List<Supplier<Stream<Path>>> stages = new ArrayList<>();
        stages.add(() -> alreadyLoaded(library, majors).stream());
        Optional<Path> chosen = settings.get(library.setting);
        if (chosen.isPresent()) {
            Path path = chosen.get();
            stages.add(() -> Files.isRegularFile(path)
                    ? Stream.of(path)
                    : in(Stream.concat(Stream.of(path), SearchPath.inPrefix(path)), library, majors));
            return stages;
        }
        searchPath.stages().forEach(folders -> stages.add(() -> in(folders.get(), library, majors)));
        stages.add(() -> majors.stream().flatMap(major -> packaged.apply(library.fileName(major)).stream()));
        return stages;
    }

    private static Stream<Path> in(Stream<Path> folders, NvidiaLibrary library, List<Integer> majors) {
        List<Path> all = folders.toList();
        return majors.stream()
                .flatMap(major -> all.stream().map(folder -> folder.resolve(library.fileName(major))))
                .filter(Files::isRegularFile);
    }

    /** Two copies of CUPTI in one process compete for the driver, so one that is there already is used. */
    private List<Path> alreadyLoaded(NvidiaLibrary library, List<Integer> majors) {
        // CUPTI's real file is named for its year, as in libcupti.so.2025.3.1. Wheels add a digest to the stem.
        String versions = majors.stream().map(String::valueOf).collect(Collectors.joining("|")) + "|20\\d\\d";
        Pattern mapping =
                Pattern.compile(" (/.*/" + library.stem + "(-\\p{XDigit}+)?\\.so(\\.(" + versions + ")(\\.\\d+)*)?)$");
        try {
            return new String(Files.readAllBytes(memoryMap), UTF_8)
                    .lines()
                    .filter(line -> line.contains(library.stem))
                    .map(mapping::matcher)
                    .filter(Matcher::find)
                    .map(found -> Path.of(found.group(1)))
                    .distinct()
                    .toList();
        } catch (IOException | InvalidPathException noUsableMap) {
            return List.of();
        }
    }
}
