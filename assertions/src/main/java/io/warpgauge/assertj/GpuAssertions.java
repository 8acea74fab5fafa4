package io.warpgauge.assertj;

import io.warpgauge.GpuProfile;

/**
 * The entry point for assertions on GPU profiles. It can be imported statically beside AssertJ's own {@code
 * assertThat}.
 *
 * <p>An assertion never passes for want of data. With no device work, or with lost records that could change its
 * result, it fails. Where its figure can't be had, as without a GPU, the test is reported as skipped, or fails if
 * {@code warpgauge.required} is true.
 */
public final class GpuAssertions {
    private GpuAssertions() {}

    public static GpuProfileAssert assertThat(GpuProfile profile) {
        return GpuProfileAssert.of(
                profile,
                failure -> {
                    throw failure;
                },
                abort -> {
                    throw abort;
                });
    }
}
