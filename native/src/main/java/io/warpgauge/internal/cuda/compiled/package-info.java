/** Reads compiled kernels through NVIDIA's own tools. */
@NullMarked
package io.warpgauge.internal.cuda.compiled;

import org.jspecify.annotations.NullMarked;
