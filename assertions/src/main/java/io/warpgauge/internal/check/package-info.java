/** Decides whether a profile meets an expectation, and says why not. */
@NullMarked
package io.warpgauge.internal.check;

import org.jspecify.annotations.NullMarked;
