package io.warpgauge.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Fails a test whose GPU work is slower than its committed baseline, or is more work. It implies {@link GpuProfiled}.
 *
 * <pre>{@code @Test @GpuBaseline}</pre>
 *
 * <p>Without a baseline for this GPU model, the test is skipped with the command that records one. If the test uses {@code GpuSession.repeat}, only the kept repeats count. A method's annotation replaces its class's.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@GpuProfiled
public @interface GpuBaseline {
    /** The least change in a time that counts. */
    double minEffectPercent() default 5;

    /** How far the same code's times move between runs. */
    double driftPercent() default 2;

    /** How many more launches, copies, bytes, memsets and synchronisations are allowed. */
    double structureTolerancePercent() default 0;

    /** Regular expressions for the kernels to leave out, such as autotuned ones. */
    String[] ignoring() default {};
}
