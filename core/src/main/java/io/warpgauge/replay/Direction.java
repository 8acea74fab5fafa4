package io.warpgauge.replay;

/** Which way a replay goes through a trace. */
public enum Direction {
    FORWARD,
    BACKWARD
}
