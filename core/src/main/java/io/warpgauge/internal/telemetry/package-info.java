/** What runs behind the tracker: sums, delivery and formats. */
@NullMarked
package io.warpgauge.internal.telemetry;

import org.jspecify.annotations.NullMarked;
