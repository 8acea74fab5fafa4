package io.warpgauge.internal.cuda.compiled;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.internal.figures.KernelResources;
import io.warpgauge.internal.spi.CompiledCode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is read from binaries equals what the assembler and the linker printed as they made them. */
class AgreementTest {
    private static final List<String> ARCHITECTURES =
            List.of("sm_75", "sm_80", "sm_86", "sm_89", "sm_90", "sm_90a", "sm_100", "sm_120");
    private static final Map<String, String> DEMANGLED = Map.of(
            "_ZN5tiles7reverseIfLi256EEEvPT_", "void tiles::reverse<float, 256>(float*)",
            "_ZN5tiles7reverseIdLi128EEEvPT_", "void tiles::reverse<double, 128>(double*)");

    @TempDir
    Path folder;

    private record Figures(String name, String architecture, long registers, long stack, long shared) {
        static List<Figures> of(CompiledCode code) {
            return code.kernels().stream()
                    .map(kernel -> new Figures(
                            kernel.name(),
                            kernel.architecture(),
                            kernel.registers(),
                            kernel.stackBytes(),
                            kernel.sharedBytes()))
                    .toList();
        }
    }

    private static long number(String text, String regex) {
        Matcher found = Pattern.compile(regex).matcher(text);
        return found.find() ? Long.parseLong(found.group(1)) : 0;
    }

    private static List<Figures> printed(String log) {
        return printed(log, true);
    }

    private static List<Figures> printed(String log, boolean isWhole) {
        List<Figures> all = new ArrayList<>();
        Matcher kernel = Pattern.compile("(?s)entry function '(\\w+)' for '(\\w+)'(.*?Used [^\n]*)")
                .matcher(log);
        while (kernel.find()) {
            String name = kernel.group(1);
            // Unless it is compiled separately, the assembler leaves a recursive callee's frame out of this one's
            // figure.
            boolean unbounded = log.contains("entry function '" + name + "' cannot be statically determined")
                    || (name.equals("recursive") && isWhole);
            all.add(new Figures(
                    DEMANGLED.getOrDefault(name, name),
                    kernel.group(2),
                    number(kernel.group(3), "Used (\\d+) registers"),
                    unbounded ? KernelResources.UNKNOWN : number(kernel.group(3), "(\\d+) bytes stack frame"),
                    number(kernel.group(3), "(\\d+) bytes smem")));
        }
        assertThat(all.size() % 8).isZero();
        assertThat(all).anyMatch(figures -> figures.stack > 0);
        return all;
    }

    private static KernelResources named(CompiledCode code, String name) {
        return code.kernels().stream()
                .filter(kernel -> kernel.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(strings = {"12.9", "13.1"})
    void fromTuringToBlackwell(String version) throws Exception {
        Workshop shop = Workshop.of(version, folder);
        shop.run("nvcc", "--ptx", "-arch=compute_75", Workshop.ZOO);
        List<String> images = new ArrayList<>(List.of("--create", "all.fatbin"));
        List<Figures> all = new ArrayList<>();
        for (String sm : ARCHITECTURES) {
            String log = shop.run("ptxas", "-v", "-arch", sm, "zoo.ptx", "-o", sm + ".cubin");
            CompiledCode cubin = shop.read(sm + ".cubin");
            CompiledCode ptx = shop.read("zoo.ptx", sm);
            String spilling = log.substring(log.indexOf("entry function 'spills'"));

            assertThat(Figures.of(cubin)).containsExactlyInAnyOrderElementsOf(printed(log));
            assertThat(Figures.of(ptx)).isEqualTo(Figures.of(cubin));
            assertThat(named(ptx, "spills").spillBytes())
                    .isPositive()
                    .isEqualTo(number(spilling, "(\\d+) bytes spill stores"));
            assertThat(named(ptx, "calls").spillBytes()).isZero();
            assertThat(named(cubin, "spills").spillBytes()).isEqualTo(KernelResources.UNKNOWN);
            if (spilling.contains("cmem[0]")) {
                assertThat(named(cubin, "spills").constantBytes())
                        .isEqualTo(number(spilling, "(\\d+) bytes cmem\\[0]") + number(log, "(\\d+) bytes cmem\\[3]"));
            }
            all.addAll(printed(log));
            images.add("--image3=kind=elf,sm=" + sm.substring(3) + ",file=" + sm + ".cubin");
        }
        shop.run("fatbinary", images.toArray(String[]::new));

        assertThat(all).anyMatch(figures -> figures.shared > 0);
        assertThat(Figures.of(shop.read("all.fatbin"))).containsExactlyInAnyOrderElementsOf(all);
        assertThat(shop.read("sm_80.cubin").compiler()).isEqualTo("CUDA " + version);
    }

    @ParameterizedTest
    @ValueSource(strings = {"12.9", "13.1"})
    void objectsLibrariesAndSeparateCompilation(String version) throws Exception {
        Workshop shop = Workshop.of(version, folder);
        String whole =
                shop.run("nvcc", "-c", "-Xptxas=-v", "-Xcompiler=-fPIC", "-arch=sm_90", Workshop.ZOO, "-o", "whole.o");
        String separate =
                shop.run("nvcc", "-dc", "-Xptxas=-v", "-Xcompiler=-fPIC", "-arch=sm_90", Workshop.ZOO, "-o", "part.o");
        shop.run("nvcc", "--shared", "--cudart=none", "-arch=sm_90", "whole.o", "-o", "libwhole.so");
        shop.run("nvcc", "--lib", "whole.o", "-o", "libwhole.a");
        shop.run("nvcc", "--shared", "--cudart=none", "-nodlink", "part.o", "-o", "libunlinked.so");
        String link = shop.run("nvcc", "--shared", "-Xnvlink=-v", "-arch=sm_90", "part.o", "-o", "libparts.so");
        CompiledCode linked = shop.read("libparts.so");
        String calls = link.substring(link.indexOf("properties for 'calls'"));

        for (String file : List.of("whole.o", "libwhole.so", "libwhole.a")) {
            assertThat(Figures.of(shop.read(file))).as(file).containsExactlyInAnyOrderElementsOf(printed(whole));
        }
        assertThat(Figures.of(shop.read("part.o"))).containsExactlyInAnyOrderElementsOf(printed(separate, false));
        assertThat(shop.read("part.o").kernels()).noneMatch(KernelResources::linked);
        assertThat(shop.read("libunlinked.so")).isEqualTo(shop.read("part.o"));
        assertThat(linked.compiler()).isEqualTo("CUDA " + version);
        assertThat(linked.kernels()).hasSize(8).allMatch(KernelResources::linked);
        assertThat(named(linked, "calls").registers()).isEqualTo(number(calls, "used (\\d+) registers"));
        assertThat(named(linked, "calls").stackBytes()).isPositive().isEqualTo(number(calls, "(\\d+) stack"));
        assertThat(named(linked, "recursive").stackBytes()).isEqualTo(KernelResources.UNKNOWN);
        assertThat(named(linked, "void tiles::reverse<float, 256>(float*)").sharedBytes())
                .isEqualTo(1024);
    }
}
