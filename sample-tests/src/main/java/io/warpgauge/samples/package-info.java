/** Small CUDA programs on the driver API. Nothing here knows of Warpgauge. */
@NullMarked
package io.warpgauge.samples;

import org.jspecify.annotations.NullMarked;
