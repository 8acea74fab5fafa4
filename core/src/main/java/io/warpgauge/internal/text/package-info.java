/** Numbers, names and messages as people read them. */
@NullMarked
package io.warpgauge.internal.text;

import org.jspecify.annotations.NullMarked;
