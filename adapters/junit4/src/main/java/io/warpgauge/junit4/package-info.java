/** Profiles JUnit 4 tests on the GPU. */
@NullMarked
package io.warpgauge.junit4;

import org.jspecify.annotations.NullMarked;
