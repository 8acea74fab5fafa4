/** Kernels as the compiler left them. Reading them needs no GPU. */
@NullMarked
package io.warpgauge.compiled;

import org.jspecify.annotations.NullMarked;
