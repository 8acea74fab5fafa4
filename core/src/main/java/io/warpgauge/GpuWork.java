package io.warpgauge;

/**
 * Code to measure.
 *
 * @param <E> what it may throw
 */
@FunctionalInterface
public interface GpuWork<E extends Throwable> {
    void run() throws E;
}
