/** Turns CUPTI's activity records into rows. It calls no native code itself. */
@NullMarked
package io.warpgauge.internal.cuda.decode;

import org.jspecify.annotations.NullMarked;
