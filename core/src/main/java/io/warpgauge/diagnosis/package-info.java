/** What limits a kernel, from its hardware counters. */
@NullMarked
package io.warpgauge.diagnosis;

import org.jspecify.annotations.NullMarked;
