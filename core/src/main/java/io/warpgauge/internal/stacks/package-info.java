/** Which code the GPU's time and memory went to. */
@NullMarked
package io.warpgauge.internal.stacks;

import org.jspecify.annotations.NullMarked;
