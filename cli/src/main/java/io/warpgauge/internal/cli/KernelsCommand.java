package io.warpgauge.internal.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.Measured;
import io.warpgauge.compiled.CompiledKernels;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.figures.KernelResources;
import io.warpgauge.internal.report.TextTable;
import io.warpgauge.internal.spi.CompiledCode;
import io.warpgauge.internal.text.Printable;
import io.warpgauge.internal.text.Units;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code warpgauge kernels}. */
@Command(name = "kernels", description = "Lists compiled kernels with what they use. It needs no GPU.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class KernelsCommand implements Callable<Integer> {
    static final String ARCH_HELP = "An architecture to assemble PTX for, such as sm_90 (default: its own target).";

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A cubin, fatbin, object, library, PTX file or jar.")
    Path file;

    @Option(names = "--arch", split = ",", paramLabel = "SM", description = ARCH_HELP)
    List<String> architectures = new ArrayList<>();

    @Option(names = "--json", description = "Print JSON, with whole names.")
    boolean json;

    static CompiledCode read(Path file, List<String> architectures) throws IOException {
        try (Progress progress = new Progress()) {
            progress.show("Reading " + file);
            Measured<CompiledCode> code = CompiledKernels.readTelling(file, architectures, progress::show)
                    .code();
            if (!code.isPresent()) {
                throw new IOException("Can't read " + file + ": " + code.reason());
            }
            return code.get();
        }
    }

    @Override
    public Integer call() throws IOException {
        CompiledCode code = read(file, architectures);
        spec.commandLine().getOut().println(json ? json(code).toPrettyString() : text(code));
        return 0;
    }

    private static ObjectNode json(CompiledCode code) {
        ObjectNode all = JsonNodeFactory.instance
                .objectNode()
                .put("compiler", code.compiler().isEmpty() ? null : code.compiler());
        ArrayNode kernels = all.putArray("kernels");
        code.kernels()
                .forEach(kernel -> kernels.addObject()
                        .put("name", kernel.name())
                        .put("architecture", kernel.architecture())
                        .put("registers", kernel.registers())
                        .put("stackBytes", known(kernel.stackBytes()))
                        .put("spillBytes", known(kernel.spillBytes()))
                        .put("sharedBytes", kernel.sharedBytes())
                        .put("constantBytes", kernel.constantBytes())
                        .put("linked", kernel.linked())
                        .put("machineCode", kernel.code() != KernelResources.Code.PTX)
                        .put("ptx", kernel.ptx() == 0 ? null : "compute_" + kernel.ptx()));
        code.warnings().forEach(all.putArray("warnings")::add);
        return all;
    }

    private static @Nullable Long known(long bytes) {
        return bytes == KernelResources.UNKNOWN ? null : bytes;
    }

    private static String text(CompiledCode code) {
        TextTable table = new TextTable("Kernel", "Architecture", "Registers", "Stack", "Spills", "Shared", "Constant");
        code.kernels()
                .forEach(kernel -> table.add(
                        KernelNames.shortName(kernel.name()),
                        kernel.architecture() + (kernel.code() == KernelResources.Code.PTX ? " (PTX)" : ""),
                        Units.count(kernel.registers()),
                        shown(kernel.stackBytes()),
                        shown(kernel.spillBytes()),
                        Units.count(kernel.sharedBytes()),
                        Units.count(kernel.constantBytes())));
        return String.join("\n", table.lines()) + "\nMemory is in bytes."
                + (code.compiler().isEmpty() ? "" : " The compiler was " + code.compiler() + ".")
                + (code.kernels().stream().allMatch(KernelResources::linked)
                        ? ""
                        : " This is relocatable code, so linking may add to it.")
                + code.warnings().stream()
                        .map(warning -> "\nWarning: " + Printable.of(warning) + ".")
                        .collect(Collectors.joining());
    }

    private static String shown(long bytes) {
        return bytes == KernelResources.UNKNOWN ? "unknown" : Units.count(bytes);
    }
}
