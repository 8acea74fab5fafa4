/** The two halves of the Spark plug-in, and what passes between them. */
@NullMarked
package io.warpgauge.internal.spark;

import org.jspecify.annotations.NullMarked;
