/** Windows on the process's collector, and the locks that make them exclusive. */
@NullMarked
package io.warpgauge.internal.session;

import org.jspecify.annotations.NullMarked;
