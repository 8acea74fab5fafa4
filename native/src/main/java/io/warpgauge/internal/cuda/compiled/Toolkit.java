package io.warpgauge.internal.cuda.compiled;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.internal.cuda.locate.Locator;
import io.warpgauge.internal.figures.KernelResources;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.UnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts questions to cuobjdump and ptxas, about files in a folder of its own. */
final class Toolkit {
    /** The name under which the tools see a binary. */
    static final String INPUT = "input";

    private static final Pattern ENTRY = Pattern.compile("Compiling entry function '([^']+)'");
    private static final Pattern SPILL = Pattern.compile("(\\d{1,12}) bytes spill stores");
    private static final String OPTIONS = "ptxasOptions =";
    private static final int KERNELS_TO_A_STEP = 500;

    private final Settings settings;
    private final Path folder;
    private final Consumer<String> progress;
    private final Map<String, Path> programs = new HashMap<>();

    Toolkit(Settings settings, Path folder, Consumer<String> progress) {
        this.settings = settings;
        this.folder = folder;
        this.progress = progress;
    }

    private Tool start(String program, String... arguments) throws IOException, UnavailableException {
        Path file = programs.get(program);
        if (file == null) {
            file = Locator.onThisMachine(settings).program(program, "cuda-cuobjdump and cuda-nvcc-tools");
            programs.put(program, file);
        }
        return new Tool(file, List.of(arguments), folder, settings.get(Setting.TOOL_TIMEOUT_SECONDS));
    }

    /** Each module's header says whether it is linked, and comes only with a dump of all of it. A library needs just the first, unless the frames of its kernels' callees must be looked at. */
    ResourceListing list(ElfHeader file) throws IOException, UnavailableException {
        if (file.isLinkedHostCode()) {
            try (Tool headers = start("cuobjdump", "-elf", INPUT)) {
                ResourceListing listing = listing(file, "-res-usage", "-symbols", INPUT);
                String line = headers.line();
                while (line != null && !line.contains("toolkit=")) {
                    line = headers.line();
                }
                listing.take(line == null ? "" : line);
                // The host's linker can make a library of device code that was never linked.
                if (listing.linked && !listing.hasCallees) {
                    return listing;
                }
            }
        }
        return listing(file, "-res-usage", "-elf", INPUT);
    }

    private ResourceListing listing(ElfHeader file, String... arguments) throws IOException, UnavailableException {
        ResourceListing listing = new ResourceListing();
        try (Tool tool = start("cuobjdump", arguments)) {
            int told = 0;
            for (String line = tool.line(); line != null; line = tool.line()) {
                listing.take(line);
                if (listing.kernels.size() >= told + KERNELS_TO_A_STEP) {
                    told = listing.kernels.size();
                    progress.accept("Read " + told + " kernels");
                }
            }
            if (!tool.finish() && file.isCubin()) {
                throw new IOException("it is a cubin that cuobjdump can't read. If it isn't damaged, set"
                        + " warpgauge.cudaTools to the CUDA version that compiled it");
            }
        }
        listing.end();
        return listing;
    }

    /** Gives each PTX module in the binary. A large library's don't fit in memory together. */
    void embeddedPtx(Consumer<PtxModule> each) throws IOException, UnavailableException {
        try (Tool tool = start("cuobjdump", "-ptx", INPUT)) {
            StringBuilder text = new StringBuilder();
            List<String> options = List.of();
            String member = "";
            String line;
            do {
                line = tool.line();
                if (line == null || line.startsWith("Fatbin ") || line.startsWith("member ")) {
                    if (!text.isEmpty()) {
                        each.accept(new PtxModule(text.toString(), options, member));
                    }
                    member = line != null && line.startsWith("member ") ? ResourceListing.memberIn(line) : member;
                    text.setLength(0);
                    options = List.of();
                } else if (!text.isEmpty() || line.startsWith(".version")) {
                    text.append(line).append('\n');
                } else if (line.startsWith(OPTIONS)) {
                    options = PtxModule.optionsIn(line.substring(OPTIONS.length()));
                }
            } while (line != null);
            tool.finish();
        }
    }

    /** Relocatable PTX that comes without its options shows itself by what it leaves for the linker. */
    ResourceListing assemble(PtxModule module, String architecture) throws IOException, UnavailableException {
        try {
            return assemble(module.text(), module.options(), architecture);
        } catch (IOException e) {
            if (!String.valueOf(e.getMessage()).contains("Unresolved extern")) {
                throw e;
            }
            return assemble(module.text(), List.of("--compile-only"), architecture);
        }
    }

    /** Only the assembler tells spills from the rest of the stack. It lists a kernel's callees after it, but a recursive one last. */
    private ResourceListing assemble(String ptx, List<String> options, String architecture)
            throws IOException, UnavailableException {
        progress.accept("Assembling for " + architecture);
        Files.write(folder.resolve("module.ptx"), ptx.getBytes(UTF_8));
        // The link leads to the user's file, which the assembler would write through.
        Files.deleteIfExists(folder.resolve(INPUT));
        Map<String, Long> spills = new HashMap<>();
        try (Tool tool = start(
                "ptxas",
                Stream.concat(
                                options.stream(),
                                Stream.of("--verbose", "--gpu-name", architecture, "module.ptx", "-o", INPUT))
                        .toArray(String[]::new))) {
            String kernel = "";
            for (String line = tool.line(); line != null; line = tool.line()) {
                Matcher entry = ENTRY.matcher(line);
                Matcher spill = SPILL.matcher(line);
                if (entry.find()) {
                    kernel = entry.group(1);
                } else if (spill.find()) {
                    spills.merge(kernel, Long.parseLong(spill.group(1)), Long::sum);
                }
            }
            tool.finish();
        } catch (IOException e) {
            throw new IOException("its PTX doesn't assemble for " + architecture + ": " + e.getMessage(), e);
        }
        ResourceListing listing = list(new ElfHeader(true, false));
        boolean hasAny = spills.values().stream().anyMatch(bytes -> bytes > 0);
        listing.kernels.replaceAll(kernel -> {
            long bytes = spills.getOrDefault(kernel.name(), kernel.spillBytes());
            return kernel.asAssembled(
                    architecture,
                    kernel.stackBytes() == 0
                            ? 0
                            : kernel.stackBytes() == KernelResources.UNKNOWN && hasAny && bytes == 0
                                    ? KernelResources.UNKNOWN
                                    : bytes);
        });
        return listing;
    }
}
