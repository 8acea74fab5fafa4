package io.warpgauge.assertj;

import org.assertj.core.api.AssertionInfo;
import org.jspecify.annotations.Nullable;

/** Carries AssertJ's {@code as} and {@code withFailMessage} along a chain, from a profile to its kernels and ranges. */
final class Description {
    private String prefix = "";
    private @Nullable AssertionInfo current;

    void take(AssertionInfo info) {
        current = info;
        if (info.description() != null && !info.description().value().isEmpty()) {
            prefix = "[" + info.description().value() + "] ";
        }
    }

    AssertionError applyTo(AssertionError failure) {
        String replacement = current == null ? null : current.overridingErrorMessage();
        if (prefix.isEmpty() && replacement == null) {
            return failure;
        }
        return new AssertionError(prefix + (replacement == null ? failure.getMessage() : replacement));
    }
}
