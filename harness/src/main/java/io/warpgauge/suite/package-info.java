/** Profiled tests for any test framework. */
@NullMarked
package io.warpgauge.suite;

import org.jspecify.annotations.NullMarked;
