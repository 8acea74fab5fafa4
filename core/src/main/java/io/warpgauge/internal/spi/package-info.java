/** What collectors, samplers and readers implement. They are found by {@code ServiceLoader}. */
@NullMarked
package io.warpgauge.internal.spi;

import org.jspecify.annotations.NullMarked;
