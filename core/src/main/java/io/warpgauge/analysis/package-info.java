/** Why work was slow. Start at {@link GpuAnalysis}. */
@NullMarked
package io.warpgauge.analysis;

import org.jspecify.annotations.NullMarked;
