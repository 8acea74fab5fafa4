/** Reads GPUs' sensors over time, in tests or in any other program. Start at {@link GpuTracker}. */
@NullMarked
package io.warpgauge.telemetry;

import org.jspecify.annotations.NullMarked;
