package io.warpgauge.compiled;

import io.warpgauge.Measured;
import io.warpgauge.internal.Internal;
import io.warpgauge.internal.figures.KernelResources;
import io.warpgauge.internal.io.FileErrors;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.settings.Api;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.CompiledCode;
import io.warpgauge.internal.spi.UnavailableException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.Consumer;

/**
 * The kernels in a cubin, fatbin, object, library, PTX file or jar. Reading them takes NVIDIA's {@code cuobjdump}, and
 * for PTX also {@code ptxas}, but no GPU.
 *
 * <pre>{@code
 * assertThat(CompiledKernels.ofResource(Solver.class, "solver.ptx", "sm_80", "sm_90")).hasNoSpills();
 * }</pre>
 */
public final class CompiledKernels {
    private final String name;
    private final Measured<CompiledCode> code;

    private CompiledKernels(String name, Measured<CompiledCode> code) {
        this.name = name;
        this.code = code;
    }

    /**
     * Reads a file. A missing tool isn't an error: the kernels are then absent, and checks on them can't be made.
     *
     * @param architectures what PTX is assembled for, such as "sm_90". With none, that is its own target, or sm_75 if that is older.
     * @throws IOException if the file is damaged or holds no kernel, or a tool fails or hangs
     */
    public static CompiledKernels read(Path file, String... architectures) throws IOException {
        return readTelling(file, List.of(architectures), step -> {});
    }

    /** Reads a resource, which is found as {@link Class#getResource} finds it, as {@link #read} reads a file. */
    public static CompiledKernels ofResource(Class<?> beside, String name, String... architectures) throws IOException {
        Path copy = Files.createTempFile("warpgauge", name.endsWith(".ptx") ? ".ptx" : "");
        try (InputStream input = beside.getResourceAsStream(name)) {
            if (input == null) {
                throw new IOException("there is no such resource for " + beside.getName());
            }
            Files.copy(input, copy, StandardCopyOption.REPLACE_EXISTING);
            return new CompiledKernels(name, codeIn(copy, List.of(architectures), step -> {}));
        } catch (IOException e) {
            throw new IOException("Can't read " + name + ": " + FileErrors.describe(e), e);
        } finally {
            Files.deleteIfExists(copy);
        }
    }

    /**
     * Reads a file, and says how far it has got.
     *
     * @hidden
     */
    @Internal
    public static CompiledKernels readTelling(Path file, List<String> architectures, Consumer<String> progress)
            throws IOException {
        try {
            return new CompiledKernels(String.valueOf(file.getFileName()), codeIn(file, architectures, progress));
        } catch (IOException e) {
            throw FileErrors.unreadable(file, e);
        }
    }

    private static Measured<CompiledCode> codeIn(Path file, List<String> architectures, Consumer<String> progress)
            throws IOException {
        architectures.forEach(KernelResources::requireArchitecture);
        try {
            return Measured.of(Gpu.backendOf(Api.CUDA).readCompiled(file, architectures, Settings.current(), progress));
        } catch (UnavailableException e) {
            return Measured.absent(e.getMessage());
        }
    }

    /** Returns the name of the file or resource. */
    public String name() {
        return name;
    }

    /** Returns each kernel on each architecture, in order of name. */
    public Measured<List<CompiledKernel>> kernels() {
        return code.map(read -> read.kernels().stream().map(CompiledKernel::new).toList());
    }

    /**
     * Returns what was read.
     *
     * @hidden
     */
    @Internal
    public Measured<CompiledCode> code() {
        return code;
    }

    @Override
    public String toString() {
        return "the compiled kernels of " + name;
    }
}
