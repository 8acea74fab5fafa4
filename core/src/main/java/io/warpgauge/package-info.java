/** Sessions that record GPU work, and the profiles that they produce. */
@NullMarked
package io.warpgauge;

import org.jspecify.annotations.NullMarked;
