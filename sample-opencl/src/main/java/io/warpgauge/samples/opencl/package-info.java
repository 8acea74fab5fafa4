/** Plain JOCL code, which knows nothing of Warpgauge. */
@NullMarked
package io.warpgauge.samples.opencl;

import org.jspecify.annotations.NullMarked;
