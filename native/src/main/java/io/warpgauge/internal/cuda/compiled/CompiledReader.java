package io.warpgauge.internal.cuda.compiled;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.internal.figures.KernelResources;
import io.warpgauge.internal.format.Limits;
import io.warpgauge.internal.io.FileErrors;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.CompiledCode;
import io.warpgauge.internal.spi.CompiledFormat;
import io.warpgauge.internal.spi.UnavailableException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Finds the kernels in a file, whatever holds them. */
public final class CompiledReader {
    private static final int MOST_ENTRIES = 500_000;
    private static final long MOST_UNPACKED_BYTES = 8L << 30;
    private static final long MOST_PTX_BYTES = 256L << 20;
    private static final int DEEPEST_JAR = 2;

    /** The compiler makes private names unique with a digest that changes between builds. */
    private static final Pattern STATIC_PREFIX = Pattern.compile("^__nv_static_\\d+_.*?_(?=_Z)");

    private static final Pattern PRIVATE_SCOPE = Pattern.compile("\\b_INTERNAL_\\w++::");

    private final Path folder;
    private final Toolkit toolkit;
    private final List<String> architectures;
    private final Consumer<String> progress;
    private final List<KernelResources> kernels = new ArrayList<>();
    private final Set<String> compilers = new TreeSet<>();
    private final List<String> unseen = new ArrayList<>();
    private final List<String> leftOut = new ArrayList<>();

    private String entryName = "";
    private long roomBytes = MOST_UNPACKED_BYTES;

    private CompiledReader(Path folder, List<String> architectures, Settings settings, Consumer<String> progress) {
        this.folder = folder;
        this.architectures = architectures;
        this.progress = progress;
        toolkit = new Toolkit(settings, folder, progress);
    }

    public static CompiledCode read(
            Path file,
            List<String> architectures,
            Settings settings,
            Consumer<String> progress,
            UnaryOperator<String> demangler)
            throws IOException, UnavailableException {
        CompiledFormat format = CompiledFormat.of(file.toString(), CompiledFormat.headOf(file))
                .orElseThrow(() -> new IOException("it is no cubin, fatbin, object, library, PTX or jar"));
        Path folder = Files.createTempDirectory("warpgauge-kernels");
        try {
            CompiledReader reader = new CompiledReader(folder, architectures, settings, progress);
            reader.add(file, format, 0);
            return reader.result(demangler);
        } finally {
            Tool.deleteFolder(folder);
        }
    }

    private CompiledCode result(UnaryOperator<String> demangler) throws IOException {
        if (kernels.isEmpty()) {
            throw new IOException("it holds no CUDA kernel"
                    + Stream.concat(unseen.stream(), leftOut.stream())
                            .findFirst()
                            .map(why -> " that can be read: " + why)
                            .orElse(""));
        }
        Map<String, String> names = new HashMap<>();
        kernels.replaceAll(kernel -> kernel.withName(names.computeIfAbsent(
                kernel.name(),
                mangled -> PRIVATE_SCOPE
                        .matcher(demangler.apply(STATIC_PREFIX.matcher(mangled).replaceFirst("")))
                        .replaceAll(""))));
        kernels.sort(KernelResources.IN_ORDER);
        return new CompiledCode(
                List.copyOf(kernels), String.join(" and ", compilers), List.copyOf(unseen), List.copyOf(leftOut));
    }

    private void add(Path file, CompiledFormat format, int depth) throws IOException, UnavailableException {
        switch (format) {
            case JAR -> addJar(file, depth);
            case PTX -> {
                try (InputStream input = Limits.bounded(Files.newInputStream(file), MOST_PTX_BYTES)) {
                    // An editor may have put a byte order mark before it, and NVRTC ends it with a zero.
                    addPtxFile(
                            depth,
                            new String(input.readAllBytes(), UTF_8)
                                    .replace("\uFEFF", "")
                                    .replace("\0", "")
                                    .replaceAll("\r\n?", "\n"));
                }
            }
            case ELF -> {
                byte[] head = CompiledFormat.headOf(file);
                ElfHeader header = ElfHeader.of(head, Files.size(file));
                if (depth > 0 && ElfHeader.is32Bit(head)) {
                    leftOut.add(entryName + " is left out, as it is 32-bit code");
                } else {
                    addBinary(file, header);
                }
            }
            case FATBIN, STATIC_LIBRARY -> addBinary(file, ElfHeader.NONE);
        }
    }

    private void addBinary(Path file, ElfHeader header) throws IOException, UnavailableException {
        Files.deleteIfExists(folder.resolve(Toolkit.INPUT));
        Files.createSymbolicLink(folder.resolve(Toolkit.INPUT), file.toAbsolutePath());
        ResourceListing listing = toolkit.list(header);
        Function<String, Set<String>> built = member -> listing.namesByMember.getOrDefault(member, Set.of());
        Map<String, Integer> ptx = new HashMap<>();
        List<PtxModule> alone = new ArrayList<>();
        Set<String> withAlloca = new HashSet<>();
        if (listing.hasPtx) {
            toolkit.embeddedPtx(module -> {
                Set<String> names = module.kernels();
                int from = module.portableFrom();
                if (from > 0) {
                    names.forEach(name -> ptx.merge(name, from, Math::min));
                }
                if (!built.apply(module.member()).containsAll(names) && !module.is32Bit()) {
                    alone.add(module);
                } else {
                    withAlloca.addAll(module.kernelsWithAlloca());
                }
            });
        }
        keep(listing, kernel -> true, KernelResources.Code.MACHINE, ptx, withAlloca);
        listing.withOnlyLto(header.isLinkedHostCode())
                .forEach(part -> unseen.add((entryName + " " + part).strip().replaceFirst("^$", "a module")
                        + " has LTO IR, whose kernels have no code until it is linked. Check the linked library"));
        for (String architecture : !architectures.isEmpty()
                ? architectures.stream().distinct().toList()
                : alone.stream().map(PtxModule::usualArchitecture).distinct().toList()) {
            for (List<PtxModule> ofMember : alone.stream()
                    .collect(Collectors.groupingBy(PtxModule::member, LinkedHashMap::new, Collectors.toList()))
                    .values()) {
                assemble(
                        ofMember,
                        architecture,
                        new HashSet<>(built.apply(ofMember.get(0).member())),
                        ptx);
            }
        }
    }

    /** As in the driver, a kernel comes from the newest of its modules that fits. */
    private void assemble(List<PtxModule> modules, String architecture, Set<String> done, Map<String, Integer> ptx)
            throws IOException, UnavailableException {
        for (PtxModule module : modules.stream()
                .sorted(Comparator.comparing(PtxModule::target, KernelResources.OLDEST_FIRST.reversed()))
                .toList()) {
            if ((architectures.isEmpty() ? module.usualArchitecture().equals(architecture) : module.fits(architecture))
                    && !done.containsAll(module.kernels())) {
                keep(
                        toolkit.assemble(module, architecture),
                        kernel -> done.add(kernel.name()),
                        KernelResources.Code.PTX,
                        ptx,
                        module.kernelsWithAlloca());
            }
        }
        if (!architectures.isEmpty() && modules.stream().anyMatch(module -> !done.containsAll(module.kernels()))) {
            unseen.add("some PTX is for a later architecture than " + architecture);
        }
    }

    private void addPtxFile(int depth, String text) throws IOException, UnavailableException {
        if (text.isBlank()) {
            throw new IOException("it is empty");
        }
        PtxModule module = new PtxModule(text, List.of(), "");
        if (module.is32Bit()) {
            leftOut.add((depth == 0 ? "it" : entryName) + " is left out, as it is 32-bit code");
            return;
        }
        Map<String, Integer> ptx =
                module.kernels().stream().collect(Collectors.toMap(name -> name, name -> module.portableFrom()));
        for (String architecture : architectures.isEmpty()
                ? List.of(module.usualArchitecture())
                : architectures.stream().distinct().toList()) {
            if (depth > 0 && !module.fits(architecture)) {
                leftOut.add(entryName + " is left out for " + architecture + ", as it needs " + module.target());
            } else {
                keep(
                        toolkit.assemble(module, architecture),
                        kernel -> true,
                        KernelResources.Code.PTX,
                        ptx,
                        module.kernelsWithAlloca());
            }
        }
    }

    private void keep(
            ResourceListing listing,
            Predicate<KernelResources> wanted,
            KernelResources.Code code,
            Map<String, Integer> ptx,
            Set<String> withAlloca) {
        listing.kernels.stream()
                .filter(wanted)
                .map(kernel -> withAlloca.contains(kernel.name()) ? kernel.withUnboundedStack() : kernel)
                .forEach(kernel -> kernels.add(kernel.shippedAs(code, ptx.getOrDefault(kernel.name(), 0))));
        if (!listing.compiler.isEmpty()) {
            compilers.add(listing.compiler);
        }
    }

    private void addJar(Path file, int depth) throws IOException, UnavailableException {
        if (depth >= DEEPEST_JAR) {
            throw new IOException("its jars are nested more than " + DEEPEST_JAR + " deep");
        }
        try (ZipFile jar = new ZipFile(file.toFile())) {
            if (jar.size() > MOST_ENTRIES) {
                throw new IOException("it has more than " + MOST_ENTRIES + " entries");
            }
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (!entry.isDirectory() && !entry.getName().endsWith(".class")) {
                    addEntry(jar, entry, depth);
                }
            }
        } catch (ZipException e) {
            throw new IOException("it is a damaged or truncated jar (" + e.getMessage() + ")", e);
        }
    }

    /** An entry is unpacked under a name of Warpgauge's own, whatever it is called. */
    private void addEntry(ZipFile jar, ZipEntry entry, int depth) throws IOException, UnavailableException {
        Path copy = folder.resolve("entry-" + depth);
        try (InputStream start = jar.getInputStream(entry);
                InputStream whole = jar.getInputStream(entry)) {
            // Source code can quote PTX, so here that goes by its name alone.
            Optional<CompiledFormat> format = CompiledFormat.of(
                            entry.getName(), start.readNBytes(CompiledFormat.HEAD_BYTES))
                    .filter(found ->
                            found != CompiledFormat.PTX || entry.getName().endsWith(".ptx"));
            if (format.isPresent()) {
                if (entry.getSize() > roomBytes) {
                    throw new IOException("the jar unpacks to more than " + (MOST_UNPACKED_BYTES >> 30) + " GiB");
                }
                entryName = entry.getName();
                progress.accept("Reading " + entryName);
                roomBytes -= Files.copy(Limits.bounded(whole, entry.getSize()), copy);
                add(copy, format.get(), depth + 1);
                Files.delete(copy);
            }
        } catch (IOException e) {
            throw new IOException(
                    "in its entry " + entry.getName() + ", "
                            + (e instanceof ZipException ? "the data is damaged" : FileErrors.describe(e)),
                    e);
        }
    }
}
