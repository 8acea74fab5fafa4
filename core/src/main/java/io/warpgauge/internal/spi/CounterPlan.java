package io.warpgauge.internal.spi;

import java.util.List;

/**
 * The counters to collect in one pass.
 *
 * @param mostRanges how many launches there is room for, or 1 for a region
 */
public record CounterPlan(boolean perKernel, List<String> metrics, int mostRanges) {}
