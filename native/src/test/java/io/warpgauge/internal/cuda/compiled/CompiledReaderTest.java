package io.warpgauge.internal.cuda.compiled;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.warpgauge.internal.figures.KernelResources;
import io.warpgauge.internal.io.FileErrors;
import io.warpgauge.internal.spi.UnavailableException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompiledReaderTest {
    private static final String PTX =
            ".version 7.0\n.target sm_70\n.address_size 64\n.visible .entry _Z4tinyv() { ret; }\n";

    @TempDir
    Path folder;

    private Workshop shop;

    @BeforeEach
    void assemble() throws Exception {
        shop = Workshop.of("13.1", folder);
        Files.writeString(folder.resolve("tiny.ptx"), PTX);
        shop.run("ptxas", "-arch", "sm_80", "tiny.ptx", "-o", "tiny.cubin");
    }

    private byte[] bytes(String file) throws IOException {
        return Files.readAllBytes(folder.resolve(file));
    }

    private byte[] jar(String name, Map<String, byte[]> entries) throws IOException {
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                jar.putNextEntry(new ZipEntry(entry.getKey()));
                jar.write(entry.getValue());
            }
        }
        return bytes(name);
    }

    private void assertRefused(byte[] content, String cause) throws IOException {
        Files.write(folder.resolve("bad"), content);
        assertThatThrownBy(() -> shop.read("bad"))
                .isInstanceOfSatisfying(
                        IOException.class,
                        e -> assertThat(FileErrors.describe(e)).contains(cause));
    }

    @Test
    void ptxIsReadAsItIsReallySaved() throws Exception {
        Files.writeString(folder.resolve("-o saved, $(twice).txt"), "\uFEFF" + PTX.replace("\n", "\r\n") + "\0");
        Files.writeString(folder.resolve("mac.ptx"), "// a comment\r" + PTX.replace("\n", "\r"));
        Files.writeString(folder.resolve("empty.ptx"), "\n");

        assertThat(shop.read("mac.ptx")).isEqualTo(shop.read("tiny.ptx"));
        assertThatThrownBy(() -> shop.read("empty.ptx")).hasMessageEndingWith("it is empty");
        assertThat(shop.read("-o saved, $(twice).txt")).isEqualTo(shop.read("tiny.ptx"));
        assertThat(shop.read("tiny.ptx").kernels())
                .extracting(KernelResources::name, KernelResources::architecture)
                .containsExactly(tuple("tiny()", "sm_75"));
    }

    @Test
    void aBinaryWithOnlyPtxIsAssembledAndLeftAsItWas() throws Exception {
        shop.run("fatbinary", "--create", "jit.fatbin", "--image3=kind=ptx,sm=70,file=tiny.ptx");
        byte[] before = bytes("jit.fatbin");

        assertThat(shop.read("jit.fatbin", "sm_90", "sm_100f").kernels())
                .extracting(KernelResources::architecture)
                .containsExactly("sm_90", "sm_100f");
        assertThat(bytes("jit.fatbin")).isEqualTo(before);
    }

    @Test
    void aJarGivesAllThatItHoldsWhateverItsEntriesAreCalled() throws Exception {
        Path outside = folder.resolve("outside.cubin");
        jar(
                "app.jar",
                Map.of(
                        "../../../.." + outside,
                        bytes("tiny.cubin"),
                        "lib/inner.jar",
                        jar("inner.jar", Map.of("k.ptx", bytes("tiny.ptx"))),
                        "libhost.so",
                        Files.readAllBytes(Path.of("/bin/sh")),
                        "Quoting.java",
                        ("/*\n" + PTX + "and so on */").getBytes(UTF_8)));

        assertThat(shop.read("app.jar", "sm_90").kernels())
                .extracting(KernelResources::architecture)
                .containsExactly("sm_80", "sm_90");
        assertThat(outside).doesNotExist();
    }

    @Test
    void badInputGetsItsCause() throws Exception {
        shop.run("fatbinary", "--create", "tiny.fatbin", "--image3=kind=elf,sm=80,file=tiny.cubin");
        byte[] cut = Arrays.copyOf(bytes("tiny.cubin"), 900);
        byte[] good = jar("good.jar", Map.of("k.cubin", bytes("tiny.cubin")));
        byte[] huge = good.clone();
        int directory = new String(huge, ISO_8859_1).indexOf("PK\1\2");
        ByteBuffer.wrap(huge).order(ByteOrder.LITTLE_ENDIAN).putInt(directory + 24, 100);

        assertRefused(new byte[0], "it is no cubin");
        assertRefused(Files.readAllBytes(Path.of("/bin/sh")), "it holds no CUDA kernel");
        assertRefused(cut, "it is truncated");
        assertRefused(Arrays.copyOf(bytes("tiny.fatbin"), 100), "Invalid fatbin header");
        assertRefused(
                PTX.replace("ret;", "frob;").getBytes(UTF_8), "doesn't assemble for sm_75: ptxas module.ptx, line 4");
        assertRefused(
                jar("j", Map.of("ok.cubin", bytes("tiny.cubin"), "cut.so", cut)),
                "in its entry cut.so, it is truncated");
        assertRefused(Arrays.copyOf(good, 200), "damaged or truncated jar");
        assertRefused(huge, "in its entry k.cubin");
        assertRefused(jar("c", Map.of("b.jar", jar("b", Map.of("a.jar", good)))), "nested more than 2 deep");
    }

    @Test
    void aToolThatIsMissingOrHangsOrSkipsAModuleIsNamed() throws Exception {
        Path tools = Files.createDirectory(folder.resolve("tools"));
        shop = new Workshop(tools, folder);
        assertThatThrownBy(() -> shop.read("tiny.cubin"))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContainingAll("there is no cuobjdump", "cuda-cuobjdump");

        Path tool = Files.writeString(tools.resolve("cuobjdump"), "#!/bin/sh\nsleep 600\n");
        assertThat(tool.toFile().setExecutable(true)).isTrue();
        assertRefused(bytes("tiny.cubin"), "cuobjdump didn't finish in 1 s");

        Files.writeString(tool, "#!/bin/sh\necho 'Fatbin elf code:'\necho 'arch = sm_60'\n");
        assertRefused(bytes("tiny.cubin"), "can't read its code for sm_60");
    }

    @Test
    void aNamesakeWithOnlyPtxIsListedAndAllocaHasNoBound() throws Exception {
        Files.writeString(
                folder.resolve("a.cu"), "static __global__ void k(int* p) { *p = 1; } void a() { k<<<1, 1>>>(0); }");
        Files.writeString(folder.resolve("b.cu"), """
#include <alloca.h>
static __global__ void k(int* p) { volatile int* t = (int*) alloca(p[1]); t[p[2]] = 1; *p = t[p[3]]; }
void b() { k<<<1, 1>>>(0); }
""");
        shop.run("nvcc", "-c", "-gencode", "arch=compute_80,code=sm_80", "a.cu");
        shop.run("nvcc", "-c", "-gencode", "arch=compute_80,code=compute_80", "b.cu");
        shop.run("nvcc", "-lib", "a.o", "b.o", "-o", "both.a");

        assertThat(shop.read("both.a").kernels())
                .extracting(KernelResources::code, KernelResources::stackBytes)
                .containsExactlyInAnyOrder(
                        tuple(KernelResources.Code.MACHINE, 0L),
                        tuple(KernelResources.Code.PTX, KernelResources.UNKNOWN));
    }
}
