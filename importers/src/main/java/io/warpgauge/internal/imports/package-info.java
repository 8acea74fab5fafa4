/** What the readers of other tools' formats share. */
@NullMarked
package io.warpgauge.internal.imports;

import org.jspecify.annotations.NullMarked;
