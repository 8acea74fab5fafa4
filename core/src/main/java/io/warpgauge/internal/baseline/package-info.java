/** Baselines: what they hold, how it is estimated, and their files. */
@NullMarked
package io.warpgauge.internal.baseline;

import org.jspecify.annotations.NullMarked;
