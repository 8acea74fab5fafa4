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
 * <p>Without a baseline for this GPU model, the test is skipped with the command that records one. In CI it fails, if other tests
 * have one. If the test uses {@code GpuSession.repeat}, only the kept repeats' times count. A method's annotation replaces its class's.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@GpuProfiled
public @interface GpuBaseline {
    /** The least change in a time that counts. Unless it is set, that is 5% on a GPU, and times on a CPU are only reported. */
    double minEffectPercent() default -1;

    /** How far the same code's times move between runs. */
    double driftPercent() default 2;

    /** How many more launches, copies, bytes, memsets, synchronisations and allocations are allowed, and how much more memory. */
    double structureTolerancePercent() default 0;

    /** Regular expressions for the kernels to leave out. */
    String[] ignoring() default {};

    /** Whether a library picks its kernels anew in each run. Kernels and counts may then come and go. */
    boolean autotuned() default false;

    /** The share of the total GPU time below which a kernel's slowdown is only listed. */
    double negligiblePercent() default 0.1;

    /** The least rise in elapsed time that counts. Unless it is set, that is 25% for repeated work, and other work isn't held to it. */
    double elapsedPercent() default -1;

    /** The rise in elapsed time, in milliseconds, that never counts. */
    double elapsedFloorMillis() default 0.05;

    /** Whether elapsed time is only reported. */
    boolean ignoreElapsed() default false;

    /**
     * Whether each kernel's instructions, sectors and local-memory traffic are kept too, which noise can't touch. Work in {@code
     * GpuSession.repeat} runs once more for them. Other work is counted as it runs, on a context that must exist before the test begins, and
     * then may have no graphs and at most 16,384 launches.
     */
    boolean counters() default false;

    /** The least rise in one of those counts that fails. Raise it for work that depends on its data. */
    double countTolerancePercent() default 1;
}
