/** Profiles as text and JSON. */
@NullMarked
package io.warpgauge.report;

import org.jspecify.annotations.NullMarked;
