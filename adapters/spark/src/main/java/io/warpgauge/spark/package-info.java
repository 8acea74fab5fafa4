/** Records the GPU work of a Spark cluster. */
@NullMarked
package io.warpgauge.spark;

import org.jspecify.annotations.NullMarked;
