package io.warpgauge.internal.harness;

import java.util.function.Function;
import org.opentest4j.TestAbortedException;

/** How a test framework says that a test was skipped after it had begun. */
public interface Framework {
    /** Returns what to throw so that the running test is reported as skipped. */
    RuntimeException skip(String reason);

    /** Returns whether a test that threw this is skipped, and not failed. */
    boolean isSkip(Throwable thrown);

    /** Returns a framework that skips with the given type, and that also takes an assertion's own abort for a skip. */
    static Framework of(Class<?> type, Function<String, ? extends RuntimeException> skip) {
        return new Framework() {
            @Override
            public RuntimeException skip(String reason) {
                return skip.apply(reason);
            }

            @Override
            public boolean isSkip(Throwable thrown) {
                return type.isInstance(thrown) || thrown instanceof TestAbortedException;
            }
        };
    }
}
