/** Finds NVIDIA's libraries on this machine. */
@NullMarked
package io.warpgauge.internal.cuda.locate;

import org.jspecify.annotations.NullMarked;
