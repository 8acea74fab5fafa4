package io.warpgauge.internal.settings;

/** How a test is reported if one of its checks could not be made, and none failed. */
public enum Unchecked {
    SKIP,
    PASS
}
