package io.warpgauge.internal.spi;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** Hardware counters that are set up on one context. */
public interface Counting {
    /**
     * What was counted.
     *
     * @param ranges each range's values by metric, in the order in which they ran. A metric with no value is NaN.
     * @param dropped how many more there was no room for
     */
    record Result(long context, List<Map<String, Double>> ranges, long dropped) {
        /** Fails unless kernels ran, and all on the counted context. */
        public void requireToCover(Set<Long> kernelContexts) throws UnavailableException {
            if (kernelContexts.isEmpty()) {
                throw new UnavailableException("no kernel ran under the counters", "They count kernels, not copies.");
            }
            if (!kernelContexts.equals(Set.of(context))) {
                throw new UnavailableException(
                        "counters cover the context that was used last before they began, and kernels ran in another",
                        "Warm up on the context to count, and count one device at a time.");
            }
        }
    }

    /** Begins the counted stretch. */
    void begin();

    /** Waits for the GPU, and ends the counted stretch. */
    void end();

    /** Ends a pass after {@link #end}, and returns whether the work must run again. */
    boolean endPass();

    /** Starts the next pass, before {@link #begin}. */
    void startPass();

    /** Stops, and frees the hardware. It must be called once. */
    Result stop() throws UnavailableException;
}
