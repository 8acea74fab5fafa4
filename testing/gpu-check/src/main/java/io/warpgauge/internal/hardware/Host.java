package io.warpgauge.internal.hardware;

import io.warpgauge.internal.store.DeviceFacts;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * The machine under check.
 *
 * @param problem why nothing can be checked, or empty
 * @param cudarts the path of each cudart that the driver can run, by major version
 */
public record Host(
        String problem, List<DeviceFacts> devices, Map<String, String> environment, Map<Integer, String> cudarts) {
    static Host unusable(String problem) {
        return new Host(problem, List.of(), Map.of(), Map.of());
    }

    /** Returns the device that the checks use. */
    public DeviceFacts device() {
        return devices.get(0);
    }

    public boolean simulated() {
        return device().name().startsWith("Simulated");
    }

    public String cupti() {
        return environment.getOrDefault("cuptiLibrary", "");
    }

    public int newestCudart() {
        return Collections.max(cudarts.keySet());
    }
}
