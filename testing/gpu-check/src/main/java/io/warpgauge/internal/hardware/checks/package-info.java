/** The comparisons of Warpgauge's figures with independent truth. */
@NullMarked
package io.warpgauge.internal.hardware.checks;

import org.jspecify.annotations.NullMarked;
