/** Windows on the process's collector, and the locks that make them exclusive. It yields data, and knows nothing of the public views. */
@NullMarked
package io.warpgauge.internal.recording;

import org.jspecify.annotations.NullMarked;
