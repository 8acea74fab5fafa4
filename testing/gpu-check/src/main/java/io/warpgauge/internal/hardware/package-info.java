/** Runs each hardware check in a process of its own, and reports on them. */
@NullMarked
package io.warpgauge.internal.hardware;

import org.jspecify.annotations.NullMarked;
