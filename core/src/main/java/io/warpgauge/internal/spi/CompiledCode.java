package io.warpgauge.internal.spi;

import io.warpgauge.internal.figures.KernelResources;
import java.util.List;

/**
 * The kernels in one file.
 *
 * @param compiler as in "CUDA 13.1", or empty if the file doesn't say
 */
public record CompiledCode(List<KernelResources> kernels, String compiler) {}
