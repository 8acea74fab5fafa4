package io.warpgauge;

import io.warpgauge.internal.store.DeviceFacts;

/** A GPU, as the recording describes it. */
public final class GpuDevice {
    private final DeviceFacts facts;

    GpuDevice(DeviceFacts facts) {
        this.facts = facts;
    }

    /** Returns the device's CUDA ordinal, which depends on {@code CUDA_VISIBLE_DEVICES}. */
    public int id() {
        return facts.id();
    }

    /** Returns the product name. The simulator's starts with "Simulated". */
    public Measured<String> name() {
        return facts.name().isEmpty()
                ? Measured.absent("the recording doesn't name device " + id())
                : Measured.of(facts.name());
    }

    public Measured<GpuArchitecture> architecture() {
        return GpuArchitecture.of(facts);
    }

    /** Returns 2 × memory clock × bus width in bytes. */
    public Measured<Bandwidth> peakBandwidth() {
        return facts.peakBytesPerSecond().map(Bandwidth::bytesPerSecond);
    }

    @Override
    public String toString() {
        return facts.label();
    }
}
