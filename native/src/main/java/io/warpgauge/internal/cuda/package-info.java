/** The CUDA driver and CUPTI, through the small C++ library. */
@NullMarked
package io.warpgauge.internal.cuda;

import org.jspecify.annotations.NullMarked;
