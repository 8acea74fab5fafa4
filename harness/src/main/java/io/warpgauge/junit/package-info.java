/** Annotations that profile JUnit Jupiter tests on the GPU. */
@NullMarked
package io.warpgauge.junit;

import org.jspecify.annotations.NullMarked;
