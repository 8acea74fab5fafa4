/** Background threads. */
@NullMarked
package io.warpgauge.internal.threads;

import org.jspecify.annotations.NullMarked;
