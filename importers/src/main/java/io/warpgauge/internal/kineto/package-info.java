/** Reads the Chrome-trace JSON that PyTorch's profiler, Kineto, writes. */
@NullMarked
package io.warpgauge.internal.kineto;

import org.jspecify.annotations.NullMarked;
