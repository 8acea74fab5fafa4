/** The Java agent, which records a whole JVM, and what reads the files that it leaves. */
@NullMarked
package io.warpgauge.internal.agent;

import org.jspecify.annotations.NullMarked;
