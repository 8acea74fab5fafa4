/** The {@code warpgauge} command. */
@NullMarked
package io.warpgauge.internal.cli;

import org.jspecify.annotations.NullMarked;
