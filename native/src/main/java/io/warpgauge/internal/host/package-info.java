/** What the recorders of CUDA and OpenCL both need of the JVM and the machine. */
@NullMarked
package io.warpgauge.internal.host;

import org.jspecify.annotations.NullMarked;
