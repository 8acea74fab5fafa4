/** Maps JMH's iterations to windows, and windows to secondary results. */
@NullMarked
package io.warpgauge.internal.jmh;

import org.jspecify.annotations.NullMarked;
