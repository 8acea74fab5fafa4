package io.warpgauge;

import io.warpgauge.internal.Internal;
import io.warpgauge.internal.text.Arguments;
import io.warpgauge.internal.text.Units;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A rate in decimal units (1 GB/s is 10<sup>9</sup> bytes a second), or a share of a device's peak memory rate. */
public final class Bandwidth {
    private final double amount;
    private final boolean relative;

    private Bandwidth(double amount, boolean relative) {
        Arguments.requireFiniteAndNotNegative("A bandwidth", amount);
        this.amount = amount;
        this.relative = relative;
    }

    /** Returns a rate of so many bytes a second. */
    public static Bandwidth bytesPerSecond(double bytes) {
        return new Bandwidth(bytes, false);
    }

    /** Returns a rate of so many gigabytes a second, where a gigabyte is 10<sup>9</sup> bytes. */
    public static Bandwidth gigabytesPerSecond(double gigabytes) {
        return new Bandwidth(gigabytes * 1e9, false);
    }

    /** Returns a share of the device's peak, which is 2 × memory clock × bus width in bytes. */
    public static Bandwidth percentOfPeak(double percent) {
        return new Bandwidth(percent, true);
    }

    /**
     * Returns whether this is a share of peak, which has no rate until a device is known.
     *
     * @hidden
     */
    @Internal
    public boolean isPercentOfPeak() {
        return relative;
    }

    /**
     * Returns the rate in bytes a second.
     *
     * @throws IllegalStateException if this is a share of peak
     */
    public double toBytesPerSecond() {
        if (relative) {
            throw new IllegalStateException(this + " depends on the device, and has no rate of its own");
        }
        return amount;
    }

    /**
     * Returns the rate in decimal gigabytes a second.
     *
     * @throws IllegalStateException if this is a share of peak
     */
    public double toGigabytesPerSecond() {
        return toBytesPerSecond() / 1e9;
    }

    /**
     * Returns the share of peak. A rate has none, and throws {@link IllegalStateException}.
     *
     * @hidden
     */
    @Internal
    public double toPercentOfPeak() {
        if (!relative) {
            throw new IllegalStateException(this + " is a rate, not a share of peak");
        }
        return amount;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bandwidth that && Double.compare(amount, that.amount) == 0 && relative == that.relative;
    }

    @Override
    public int hashCode() {
        return Objects.hash(amount, relative);
    }

    @Override
    public String toString() {
        return relative ? Units.percent(amount) + " of peak" : Units.rate(amount);
    }
}
