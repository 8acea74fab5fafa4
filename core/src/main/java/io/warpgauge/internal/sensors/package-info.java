/** Samples of sensors: their columns, sums, JSON and JFR events. */
@NullMarked
package io.warpgauge.internal.sensors;

import org.jspecify.annotations.NullMarked;
