/** The typed events of a profile. Each is a view of one stored row. */
@NullMarked
package io.warpgauge.event;

import org.jspecify.annotations.NullMarked;
