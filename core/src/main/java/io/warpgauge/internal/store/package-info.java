/** How a profile's events are stored: rows of numbers in primitive columns. */
@NullMarked
package io.warpgauge.internal.store;

import org.jspecify.annotations.NullMarked;
