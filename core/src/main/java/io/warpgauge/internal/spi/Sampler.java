package io.warpgauge.internal.spi;

import io.warpgauge.internal.store.RowSink;

/** Reads devices' sensors. */
public interface Sampler {
    /** Gives the sink one sample for each device. It is called from one background thread. */
    void sample(RowSink sink);
}
