/** Profile files. */
@NullMarked
package io.warpgauge.internal.format;

import org.jspecify.annotations.NullMarked;
