/** Not API: anything under this package may change in any release. */
@NullMarked
package io.warpgauge.internal;

import org.jspecify.annotations.NullMarked;
