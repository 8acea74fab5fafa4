package io.warpgauge.internal.junit;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.check.Bound;
import io.warpgauge.internal.check.Outcomes;
import io.warpgauge.internal.check.ProfileChecks;
import io.warpgauge.junit.GpuBudget;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;

/** The limits that {@link GpuBudget} sets for one test. */
final class Budget {
    private static final int UNSET = -1;

    private final List<GpuBudget> nearestFirst;
    private final List<Consumer<ProfileChecks>> limits = new ArrayList<>();

    /** Rejects a limit that makes no sense, on machines without a GPU too. */
    Budget(List<GpuBudget> nearestFirst) {
        this.nearestFirst = nearestFirst;
        if (nearestFirst.isEmpty()) {
            return;
        }
        whole("maxLaunches", GpuBudget::maxLaunches, (checks, limit) -> checks.launches(Bound.AT_MOST, limit));
        limit(
                "maxKernelMillis",
                GpuBudget::maxKernelMillis,
                Double.MAX_VALUE,
                (checks, limit) -> checks.kernelTime(Bound.AT_MOST, Duration.ofNanos(Math.round(limit * 1e6))));
        limit(
                "maxIdlePercent",
                GpuBudget::maxIdlePercent,
                100,
                (checks, limit) -> checks.idlePercent(Bound.AT_MOST, limit));
        whole(
                "maxCopiedBytes",
                GpuBudget::maxCopiedBytes,
                (checks, limit) -> checks.copiedBytes(null, Bound.AT_MOST, limit));
        whole("maxSynchronizations", GpuBudget::maxSynchronizations, ProfileChecks::synchronizations);
        whole("maxAllocations", GpuBudget::maxAllocations, ProfileChecks::allocations);
        whole("maxLeakedBytes", GpuBudget::maxLeakedBytes, ProfileChecks::leakedBytes);
    }

    private void whole(String name, Function<GpuBudget, Long> attribute, BiConsumer<ProfileChecks, Long> check) {
        limit(name, attribute, Double.MAX_VALUE, check);
    }

    private <N extends Number> void limit(
            String name, Function<GpuBudget, N> attribute, double most, BiConsumer<ProfileChecks, N> check) {
        nearestFirst.stream()
                .map(attribute)
                .filter(value -> value.doubleValue() != UNSET)
                .findFirst()
                .ifPresent(value -> {
                    if (!(value.doubleValue() >= 0 && value.doubleValue() <= most)) {
                        throw new ExtensionConfigurationException("@GpuBudget's " + name + " must be "
                                + (most == 100 ? "from 0 to 100" : "0 or more") + ", but is " + value);
                    }
                    limits.add(checks -> check.accept(checks, value));
                });
    }

    /** Throws one error that lists every limit that was passed. */
    void check(GpuProfile profile) {
        if (nearestFirst.isEmpty()) {
            return;
        }
        List<String> failures = new ArrayList<>();
        ProfileChecks checks = ProfileChecks.of(
                profile, new Outcomes(failure -> failures.add(String.valueOf(failure.getMessage())), abort -> {
                    throw abort;
                }));
        if (limits.isEmpty() || profile.devices().isEmpty()) {
            checks.ranOnGpu();
        } else {
            limits.forEach(limit -> limit.accept(checks));
        }
        if (!failures.isEmpty()) {
            throw new AssertionError("@GpuBudget was not met.\n" + String.join("\n", failures));
        }
    }
}
