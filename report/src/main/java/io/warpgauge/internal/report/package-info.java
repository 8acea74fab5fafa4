/** Profiles as text for people. */
@NullMarked
package io.warpgauge.internal.report;

import org.jspecify.annotations.NullMarked;
