/** Figures and views derived from stored events. */
@NullMarked
package io.warpgauge.internal.analysis;

import org.jspecify.annotations.NullMarked;
