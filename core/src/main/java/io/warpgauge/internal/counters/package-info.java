/** The hardware metrics that Warpgauge knows, and how their values combine. */
@NullMarked
package io.warpgauge.internal.counters;

import org.jspecify.annotations.NullMarked;
