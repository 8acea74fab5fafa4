/** Records OpenCL. The C++ library intercepts a client's calls, and these classes turn its records into rows. */
@NullMarked
package io.warpgauge.internal.opencl;

import org.jspecify.annotations.NullMarked;
