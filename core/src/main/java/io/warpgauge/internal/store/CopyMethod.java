package io.warpgauge.internal.store;

/**
 * How bytes reached or left a device other than by a copy command. Such a copy needs no times to be whole, and has no
 * bandwidth. The names and their order are part of the file formats.
 */
public enum CopyMethod {
    /** Memory was mapped, unmapped or migrated. Where the device shares the host's memory, that moves nothing and takes no time. */
    MAP,
    /** A buffer or an image was made with its content. No command stands for that, so nothing times it. */
    CREATION
}
