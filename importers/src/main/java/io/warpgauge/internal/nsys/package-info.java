/** Reads the SQLite files that Nsight Systems exports. */
@NullMarked
package io.warpgauge.internal.nsys;

import org.jspecify.annotations.NullMarked;
