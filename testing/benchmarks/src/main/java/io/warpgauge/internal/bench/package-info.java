/** Warpgauge's own costs. Each class is a program that exits with 1 if it misses its target. */
@NullMarked
package io.warpgauge.internal.bench;

import org.jspecify.annotations.NullMarked;
