/** Profiles TestNG tests on the GPU. */
@NullMarked
package io.warpgauge.testng;

import org.jspecify.annotations.NullMarked;
