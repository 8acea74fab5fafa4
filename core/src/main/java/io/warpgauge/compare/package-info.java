/** Compares two runs, and says which differences are real. Start at {@link Comparison}. */
@NullMarked
package io.warpgauge.compare;

import org.jspecify.annotations.NullMarked;
