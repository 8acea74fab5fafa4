/** Fluent assertions on GPU profiles. Start from {@link io.warpgauge.assertj.GpuAssertions}. */
@NullMarked
package io.warpgauge.assertj;

import org.jspecify.annotations.NullMarked;
