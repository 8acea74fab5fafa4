package io.warpgauge.assertj;

import io.warpgauge.GpuProfile;
import io.warpgauge.RepeatedProfile;
import io.warpgauge.internal.Internal;
import io.warpgauge.internal.check.ProfileChecks;
import io.warpgauge.internal.check.RepeatChecks;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.assertj.core.api.AbstractObjectAssert;
import org.jspecify.annotations.Nullable;

/**
 * Assertions on what {@code GpuSession.repeat} measured.
 *
 * <pre>{@code
 * assertThat(gpu.repeat(() -> model.predict(batch)).processing(batch.size()))
 *         .hasMeanTimeBelow(Duration.ofMillis(2))
 *         .hasThroughputAtLeast(10_000);
 * }</pre>
 */
public class RepeatedProfileAssert extends AbstractObjectAssert<RepeatedProfileAssert, RepeatedProfile> {
    private final Chain chain;

    /**
     * For AssertJ's soft proxies, which are also why the class isn't final. It is not to be extended.
     *
     * @hidden
     */
    @Internal
    protected RepeatedProfileAssert(Link<Optional<RepeatedProfile>> link) {
        super(link.checks().orElse(null), RepeatedProfileAssert.class);
        chain = link.chain();
    }

    static RepeatedProfileAssert of(@Nullable RepeatedProfile repeated, Chain chain) {
        return chain.next(
                RepeatedProfileAssert.class,
                RepeatedProfileAssert::new,
                chain.start(repeated, "repeated work", Optional::of, Optional::<RepeatedProfile>empty));
    }

    /** Verifies that the median GPU time of a repeat is below the limit. A few slow repeats don't move the median. */
    public RepeatedProfileAssert hasMedianTimeBelow(Duration limit) {
        return check(repeated -> RepeatChecks.timeBelow(
                repeated, "the median GPU time", RepeatedProfile::medianTime, limit, chain.outcomes));
    }

    /** Verifies that the mean GPU time of a repeat is below the limit. Every kept repeat counts, however slow. */
    public RepeatedProfileAssert hasMeanTimeBelow(Duration limit) {
        return check(repeated -> RepeatChecks.timeBelow(
                repeated, "the mean GPU time", RepeatedProfile::meanTime, limit, chain.outcomes));
    }

    /** Verifies that a repeat takes less than the limit on average, from its start until both the host and the GPU have finished. */
    public RepeatedProfileAssert hasMeanElapsedTimeBelow(Duration limit) {
        return check(repeated -> RepeatChecks.timeBelow(
                repeated, "the mean elapsed time", RepeatedProfile::meanElapsedTime, limit, chain.outcomes));
    }

    /**
     * Verifies that at least so many items are processed in a second of elapsed time.
     *
     * @throws IllegalStateException unless {@link RepeatedProfile#processing} has said how many a repeat has
     */
    public RepeatedProfileAssert hasThroughputAtLeast(double itemsPerSecond) {
        return check(repeated -> RepeatChecks.throughputAtLeast(repeated, itemsPerSecond, chain.outcomes));
    }

    /** Goes on with assertions on all the kept repeats as one profile, such as {@code matchesBaseline()}. */
    public GpuProfileAssert profile() {
        return part(RepeatedProfile::profile);
    }

    /** Goes on with assertions on the repeat with the median GPU time, such as {@code hasLaunchCount(3)}. */
    public GpuProfileAssert typical() {
        return part(RepeatedProfile::typical);
    }

    private GpuProfileAssert part(Function<RepeatedProfile, GpuProfile> part) {
        chain.take(info);
        return chain.next(
                GpuProfileAssert.class,
                GpuProfileAssert::new,
                actual == null ? ProfileChecks.none() : ProfileChecks.of(part.apply(actual), chain.outcomes));
    }

    private RepeatedProfileAssert check(Consumer<RepeatedProfile> check) {
        chain.take(info);
        if (actual != null) {
            check.accept(actual);
        }
        return this;
    }
}
