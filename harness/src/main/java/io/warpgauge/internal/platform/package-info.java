/**
 * What the JUnit Platform loads by itself, whichever engine runs the tests, and what the annotations name. All but {@code
 * OtherEngines} is compiled for Java 8, so that it can stand aside on an older JDK.
 */
@NullMarked
package io.warpgauge.internal.platform;

import org.jspecify.annotations.NullMarked;
