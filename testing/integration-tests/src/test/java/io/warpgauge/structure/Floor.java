package io.warpgauge.structure;

import com.tngtech.archunit.core.domain.JavaClass;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;

/**
 * The floors of core, from the bottom. Each names its packages, and the public classes that their package doesn't place.
 * A class goes by its own name first, and then by its package.
 */
enum Floor {
    LEAVES(
            "internal",
            "internal.text",
            "internal.io",
            "internal.threads",
            "Measured",
            "Bandwidth",
            "LaunchShape",
            "GpuWork"),
    SETTINGS("internal.settings"),
    STORE("internal.store"),
    SENSORS("internal.sensors", "telemetry.GpuSample", "telemetry.SensorStats"),
    FIGURES("internal.figures", "internal.counters", "internal.stacks", "diagnosis", "GpuArchitecture", "Occupancy"),
    FORMAT_AND_SPI("internal.format", "internal.spi"),
    RECORDING("internal.recording"),
    VIEWS("event", "internal.views", "GpuProfile", "GpuDevice", "KernelStats", "CopyStats", "CounterStats"),
    ENTRY_POINTS("", "compiled", "telemetry", "internal.telemetry", "internal.agent"),
    ANALYSES("analysis", "replay", "compare", "internal.baseline", "internal.gate");

    @SuppressWarnings("ImmutableEnumChecker") // Set.of can't change
    private final Set<String> names;

    Floor(String... names) {
        this.names = Set.of(names);
    }

    /** A public enum is a leaf value wherever it is declared, and so may use nothing above the leaves. */
    static Optional<Floor> of(JavaClass type) {
        if (type.isEnum() && !ShippedCode.isInternal(type) && ShippedCode.isVisible(type)) {
            return Optional.of(LEAVES);
        }
        return holding(type.getName().replaceFirst("\\$.*", "")).or(() -> holding(type.getPackageName()));
    }

    private static Optional<Floor> holding(String name) {
        String relative = name.replaceFirst("^io\\.warpgauge\\.?", "");
        return Arrays.stream(values())
                .filter(floor -> floor.names.contains(relative))
                .findFirst();
    }
}
