/** Figures that are worked out from stored rows. */
@NullMarked
package io.warpgauge.internal.figures;

import org.jspecify.annotations.NullMarked;
