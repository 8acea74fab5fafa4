package io.warpgauge.event;

/** The kind of memory that a copy or an allocation concerns. */
public enum MemoryKind {
    UNKNOWN,
    PAGEABLE,
    PINNED,
    DEVICE,
    ARRAY,
    MANAGED,
    /** A module's {@code __device__} variable. */
    DEVICE_STATIC,
    /** A module's {@code __managed__} variable. */
    MANAGED_STATIC
}
