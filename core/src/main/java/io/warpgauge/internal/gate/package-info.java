/** Baselines on disk: finding them, leaving candidates, and accepting those. */
@NullMarked
package io.warpgauge.internal.gate;

import org.jspecify.annotations.NullMarked;
