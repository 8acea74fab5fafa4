/** Reads Nsight Compute's CSV pages and reports. */
@NullMarked
package io.warpgauge.internal.ncu;

import org.jspecify.annotations.NullMarked;
