/** Lets a test steer the simulator from inside a JVM that runs on it. */
@NullMarked
package io.warpgauge.simulator;

import org.jspecify.annotations.NullMarked;
