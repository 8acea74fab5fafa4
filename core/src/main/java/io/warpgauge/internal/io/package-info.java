/** Files: whole writes, folders in order, and failures in words. */
@NullMarked
package io.warpgauge.internal.io;

import org.jspecify.annotations.NullMarked;
