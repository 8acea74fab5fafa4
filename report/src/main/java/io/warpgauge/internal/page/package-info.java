/** The HTML page, and the results that it is made of. */
@NullMarked
package io.warpgauge.internal.page;

import org.jspecify.annotations.NullMarked;
