package io.warpgauge.assertj;

import io.warpgauge.Interleaved;
import io.warpgauge.internal.Internal;
import io.warpgauge.internal.check.RepeatChecks;
import java.util.Optional;
import java.util.function.Consumer;
import org.assertj.core.api.AbstractAssert;
import org.jspecify.annotations.Nullable;

/**
 * Assertions on two pieces of work that took turns.
 *
 * <pre>{@code assertThat(gpu.interleave(() -> fused.run(), () -> separate.run())).firstIsFasterBy(1.5);}</pre>
 *
 * <p>They go by the time for which each keeps the GPU busy, and also fail if the first takes over 25% longer in elapsed
 * time. A claim passes if its whole 95% interval supports it, and fails if none does. Otherwise it is inconclusive, which
 * skips the test unless {@code warpgauge.failOnInconclusive} is set.
 */
public class InterleavedAssert extends AbstractAssert<InterleavedAssert, Interleaved> {
    private final Chain chain;
    private boolean elapsed;

    /**
     * For AssertJ's soft proxies, which are also why the class isn't final. It is not to be extended.
     *
     * @hidden
     */
    @Internal
    protected InterleavedAssert(Link<Optional<Interleaved>> link) {
        super(link.checks().orElse(null), InterleavedAssert.class);
        chain = link.chain();
    }

    static InterleavedAssert of(@Nullable Interleaved both, Chain chain) {
        return chain.next(
                InterleavedAssert.class,
                InterleavedAssert::new,
                chain.start(both, "interleaved work", Optional::of, Optional::<Interleaved>empty));
    }

    /** Has the assertions that follow go by elapsed time, as when the point of the first piece of work is to launch less. */
    public InterleavedAssert inElapsedTime() {
        elapsed = true;
        return this;
    }

    /** Verifies that the first piece of work is faster than the second, by 1% at least. */
    public InterleavedAssert firstIsFaster() {
        return check(both -> RepeatChecks.firstIsFaster(both, elapsed, chain.outcomes));
    }

    /**
     * Verifies that the first piece of work is at least so many times as fast as the second.
     *
     * @throws IllegalArgumentException unless the factor is above 1
     */
    public InterleavedAssert firstIsFasterBy(double factor) {
        return check(both -> RepeatChecks.firstIsFasterBy(both, elapsed, factor, chain.outcomes));
    }

    /** Verifies that the first piece of work takes at most 5% longer than the second. */
    public InterleavedAssert firstIsNoSlower() {
        return check(both -> RepeatChecks.firstIsNoSlower(both, elapsed, chain.outcomes));
    }

    private InterleavedAssert check(Consumer<Interleaved> check) {
        chain.take(info);
        if (actual != null) {
            check.accept(actual);
        }
        return this;
    }
}
