package io.warpgauge.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Fails a test whose GPU work passes a limit, or that does no GPU work, with no change to its body. It implies {@link
 * GpuProfiled}.
 *
 * <pre>{@code @Test @GpuBudget(maxLaunches = 3, maxLeakedBytes = 0)}</pre>
 *
 * <p>Each limit is inclusive, and -1 means that it isn't set. A limit that a method doesn't set comes from its class,
 * and then from the classes around that. A method that limits its own launches or kernel time must also run a kernel.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@GpuProfiled
public @interface GpuBudget {
    /** Kernel executions, graph nodes included. */
    long maxLaunches() default -1;

    /** The sum of all kernels' durations, in milliseconds. */
    double maxKernelMillis() default -1;

    /** The share of the test for which each device that did work was idle, from 0 to 100. */
    double maxIdlePercent() default -1;

    /** Bytes copied, in all directions. */
    long maxCopiedBytes() default -1;

    /** The host's waits on contexts, streams and events. */
    long maxSynchronizations() default -1;

    /** The driver's allocations, which don't include a memory pool's. */
    long maxAllocations() default -1;

    /** Bytes that the driver allocated and didn't free during the test. */
    long maxLeakedBytes() default -1;
}
