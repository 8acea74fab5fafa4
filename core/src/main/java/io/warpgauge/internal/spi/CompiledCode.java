package io.warpgauge.internal.spi;

import io.warpgauge.internal.figures.KernelResources;
import java.util.List;
import java.util.stream.Stream;

/**
 * The kernels in one file.
 *
 * @param compiler as in "CUDA 13.1", or empty if the file doesn't say
 * @param unseen each part whose kernels could run but can't be read, so that no check on all of them can pass
 * @param leftOut each part that no supported GPU can run
 */
public record CompiledCode(List<KernelResources> kernels, String compiler, List<String> unseen, List<String> leftOut) {
    public CompiledCode(List<KernelResources> kernels, String compiler) {
        this(kernels, compiler, List.of(), List.of());
    }

    public List<String> warnings() {
        return Stream.concat(unseen.stream(), leftOut.stream()).toList();
    }
}
