package io.warpgauge.internal.settings;

/** How much is printed for each profiled test. */
public enum Print {
    TABLE,
    LINE,
    NONE
}
