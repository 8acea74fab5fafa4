package io.warpgauge.internal.harness;

import io.warpgauge.GpuProfile;
import io.warpgauge.Measured;
import io.warpgauge.internal.check.Bound;
import io.warpgauge.internal.check.Outcomes;
import io.warpgauge.internal.check.ProfileChecks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;

/** The limits on the whole of one test, which must also do some GPU work. */
public final class Budget {
    public static final int UNSET = -1;

    /** What one annotation says. Each limit is inclusive, or {@link #UNSET}. */
    public record Limits(
            long maxLaunches,
            double maxKernelMillis,
            double maxIdlePercent,
            long maxCopiedBytes,
            long maxSynchronizations,
            long maxAllocations,
            long maxLeakedBytes) {
        /** Returns the lower of each limit that either sets. */
        public Limits stricter(Limits other) {
            return new Limits(
                    lower(maxLaunches, other.maxLaunches),
                    lower(maxKernelMillis, other.maxKernelMillis),
                    lower(maxIdlePercent, other.maxIdlePercent),
                    lower(maxCopiedBytes, other.maxCopiedBytes),
                    lower(maxSynchronizations, other.maxSynchronizations),
                    lower(maxAllocations, other.maxAllocations),
                    lower(maxLeakedBytes, other.maxLeakedBytes));
        }

        private static <N extends Number> N lower(N one, N other) {
            return one.doubleValue() == UNSET
                            || (other.doubleValue() != UNSET && other.doubleValue() < one.doubleValue())
                    ? other
                    : one;
        }
    }

    private final List<Limits> nearestFirst;
    private final boolean expectsKernels;
    private final List<Consumer<ProfileChecks>> limits = new ArrayList<>();

    /**
     * Takes each limit from the first that sets it.
     *
     * @param expectsKernels whether the test fails if it runs none
     * @throws IllegalArgumentException if one makes no sense, on machines without a GPU too
     */
    public Budget(List<Limits> nearestFirst, boolean expectsKernels) {
        this.expectsKernels = expectsKernels;
        this.nearestFirst = nearestFirst;

        whole("maxLaunches", Limits::maxLaunches, (checks, limit) -> checks.launches(Bound.AT_MOST, limit));
        limit(
                "maxKernelMillis",
                Limits::maxKernelMillis,
                Double.MAX_VALUE,
                (checks, limit) -> checks.kernelTime(Bound.AT_MOST, Duration.ofNanos(Math.round(limit * 1e6))));
        limit(
                "maxIdlePercent",
                Limits::maxIdlePercent,
                100,
                (checks, limit) -> checks.idlePercent(Bound.AT_MOST, limit));
        whole(
                "maxCopiedBytes",
                Limits::maxCopiedBytes,
                (checks, limit) -> checks.copiedBytes(null, Bound.AT_MOST, limit));
        whole("maxSynchronizations", Limits::maxSynchronizations, ProfileChecks::synchronizations);
        whole("maxAllocations", Limits::maxAllocations, ProfileChecks::allocations);
        whole("maxLeakedBytes", Limits::maxLeakedBytes, ProfileChecks::leakedBytes);
    }

    private void whole(String name, Function<Limits, Long> attribute, BiConsumer<ProfileChecks, Long> check) {
        limit(name, attribute, Double.MAX_VALUE, check);
    }

    private <N extends Number> void limit(
            String name, Function<Limits, N> attribute, double most, BiConsumer<ProfileChecks, N> check) {
        nearestFirst.stream()
                .map(attribute)
                .filter(value -> value.doubleValue() != UNSET)
                .findFirst()
                .ifPresent(value -> {
                    if (!(value.doubleValue() >= 0 && value.doubleValue() <= most)) {
                        throw new IllegalArgumentException("@GpuBudget's " + name + " must be "
                                + (most == 100 ? "from 0 to 100" : "0 or more") + ", but is " + value);
                    }
                    limits.add(checks -> check.accept(checks, value));
                });
    }

    /** Holds code that need not use the GPU to the limits, as far as it does. */
    void checkIfUsed(GpuProfile profile) {
        if (!profile.devices().isEmpty() || !profile.data().losses().isEmpty()) {
            check(profile, false);
            return;
        }
        requireAtMost("maxSynchronizations", Limits::maxSynchronizations, profile.synchronizationCount());
        requireAtMost("maxAllocations", Limits::maxAllocations, profile.allocationCount());
        requireAtMost("maxLeakedBytes", Limits::maxLeakedBytes, profile.leakedBytes());
    }

    private void requireAtMost(String name, Function<Limits, Long> attribute, Measured<Long> figure) {
        long actual = figure.orElse(0L);
        nearestFirst.stream()
                .map(attribute)
                .filter(limit -> limit != UNSET)
                .findFirst()
                .filter(limit -> actual > limit)
                .ifPresent(limit -> {
                    throw new AssertionFailedError(
                            "@GpuBudget was not met.\nIts " + name + " is " + limit + ", but the figure was " + actual
                                    + ".",
                            limit,
                            actual);
                });
    }

    /** Throws one error that lists every limit that was passed. */
    void check(GpuProfile profile) {
        check(profile, expectsKernels);
    }

    private void check(GpuProfile profile, boolean needsKernels) {

        List<AssertionFailedError> failures = new ArrayList<>();
        ProfileChecks checks = ProfileChecks.of(profile, Outcomes.collectingInto(failures));
        if (limits.isEmpty() || profile.devices().isEmpty()) {
            checks.ranOnGpu();
        } else {
            if (needsKernels) {
                checks.ranKernels();
            }
            limits.forEach(limit -> limit.accept(checks));
        }
        if (!failures.isEmpty()) {
            throw new AssertionFailedError(
                    "@GpuBudget was not met.\n" + lines(failures, Throwable::getMessage),
                    lines(failures, failure -> failure.getExpected().getValue()),
                    lines(failures, failure -> failure.getActual().getValue()));
        }
    }

    private static String lines(
            List<AssertionFailedError> failures, Function<AssertionFailedError, @Nullable Object> part) {
        return failures.stream().map(part).map(String::valueOf).collect(Collectors.joining("\n"));
    }
}
