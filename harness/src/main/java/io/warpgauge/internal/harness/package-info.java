/** The life of a profiled test, in no framework's terms. An adapter opens one {@link TestRun}, and begins a {@link ProfiledTest} for each test. */
@NullMarked
package io.warpgauge.internal.harness;

import org.jspecify.annotations.NullMarked;
