/** Sensors of AMD's GPUs, from the amdgpu driver's sysfs files. */
@NullMarked
package io.warpgauge.internal.amd;

import org.jspecify.annotations.NullMarked;
