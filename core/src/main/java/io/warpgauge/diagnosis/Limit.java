package io.warpgauge.diagnosis;

/** What holds a kernel back, judged from how near its compute and its memory units come to their peaks. */
public enum Limit {
    /** A unit is at 80% of its peak or more. Only less work for that unit helps, and the work may be wasted. */
    NEAR_PEAK,
    /** Compute is at 60% or more, and at least 10 points above memory. */
    COMPUTE,
    /** Memory is at 60% or more, and at least 10 points above compute. */
    MEMORY,
    /** One is at 60% or more, and the other is within 10 points of it. */
    BALANCED,
    /** Both are under 60%, as the warps spend their time waiting. */
    LATENCY,
    /** Both are under 60%, and the grid doesn't fill the GPU once. */
    SMALL_GRID
}
