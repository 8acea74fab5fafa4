/** The settings, and the scope of the running test. */
@NullMarked
package io.warpgauge.internal.settings;

import org.jspecify.annotations.NullMarked;
