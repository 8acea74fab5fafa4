/** Maps JUnit's lifecycle to sessions. */
@NullMarked
package io.warpgauge.internal.junit;

import org.jspecify.annotations.NullMarked;
