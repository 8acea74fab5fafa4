/** Searches and summaries over the public views of a profile. */
@NullMarked
package io.warpgauge.internal.views;

import org.jspecify.annotations.NullMarked;
