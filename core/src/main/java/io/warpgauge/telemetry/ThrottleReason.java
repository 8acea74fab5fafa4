package io.warpgauge.telemetry;

/** Why a GPU's clocks were held down. Being idle, or having clocks that someone has set, isn't throttling. */
public enum ThrottleReason {
    POWER_CAP(0x4),
    HARDWARE_SLOWDOWN(0x8),
    SOFTWARE_THERMAL(0x20),
    HARDWARE_THERMAL(0x40),
    POWER_BRAKE(0x80);

    private final long mask;

    ThrottleReason(long mask) {
        this.mask = mask;
    }

    /** Returns this reason's bit in {@link Sensor#THROTTLE_MASK}, which is the one that NVML gives it. */
    public long mask() {
        return mask;
    }
}
