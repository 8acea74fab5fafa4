/** Devices' sensors, through the JavaCPP presets for NVML. */
@NullMarked
package io.warpgauge.internal.cuda.nvml;

import org.jspecify.annotations.NullMarked;
