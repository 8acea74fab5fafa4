package io.warpgauge.internal.harness;

/** How a test framework says that a test was skipped after it had begun. */
public interface Framework {
    /** Returns what to throw so that the running test is reported as skipped. */
    RuntimeException skip(String reason);

    /** Returns whether a test that threw this is skipped, and not failed. */
    boolean isSkip(Throwable thrown);
}
