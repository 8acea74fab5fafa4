package io.warpgauge.telemetry;

import io.warpgauge.GpuDevice;
import io.warpgauge.internal.store.DeviceFacts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Opens back ends, and numbers their devices. A back end that fails costs only its own. */
final class Discovery {
    final Map<GpuDevice, DeviceSensors> devices = new TreeMap<>(Comparator.comparingInt(GpuDevice::id));
    final List<String> problems = new ArrayList<>();

    private Discovery() {}

    static Discovery none(String reason) {
        Discovery discovery = new Discovery();
        discovery.problems.add(reason);
        return discovery;
    }

    static Discovery ofServices() {
        Discovery discovery = new Discovery();
        List<TelemetryBackend> backends = new ArrayList<>();
        // A plug-in may be visible to either loader.
        Set<String> names = new HashSet<>();
        for (ServiceLoader<TelemetryBackend> services : List.of(
                ServiceLoader.load(TelemetryBackend.class, TelemetryBackend.class.getClassLoader()),
                ServiceLoader.load(TelemetryBackend.class))) {
            discovery.load(services.iterator(), backend -> {
                if (names.add(backend.getClass().getName())) {
                    backends.add(backend);
                }
            });
        }
        if (backends.isEmpty()) {
            discovery.problems.add("no back end is on the class path. Add io.warpgauge:warpgauge-native.");
        }
        return discovery.open(backends);
    }

    static Discovery of(TelemetryBackend backend) {
        return new Discovery().open(List.of(backend));
    }

    private void load(Iterator<TelemetryBackend> services, Consumer<TelemetryBackend> found) {
        while (true) {
            try {
                if (!services.hasNext()) {
                    return;
                }
                found.accept(services.next());
            } catch (ServiceConfigurationError | LinkageError e) {
                // The loader moves on past a bad provider. An error that repeats means that it can't.
                String problem = "a back end can't be loaded (" + e + ")";
                if (problems.contains(problem)) {
                    return;
                }
                problems.add(problem);
            }
        }
    }

    private Discovery open(List<TelemetryBackend> backends) {
        Map<DeviceSensors, DeviceFacts> found = new LinkedHashMap<>();
        for (TelemetryBackend backend : backends) {
            try {
                backend.open()
                        .forEach(sensors -> found.put(sensors, sensors.device().facts()));
            } catch (IOException e) {
                problems.add(String.valueOf(e.getMessage()));
            } catch (RuntimeException | LinkageError e) {
                problems.add("the back end " + backend.getClass().getName() + " threw " + e);
            }
        }
        // CUDA's devices come with their ordinals, and keep them. The rest follow.
        Set<String> uuids = new HashSet<>();
        found.entrySet().stream()
                .sorted(Comparator.comparingLong(
                        entry -> Integer.toUnsignedLong(entry.getValue().id())))
                .forEachOrdered(entry -> {
                    DeviceFacts facts = entry.getValue();
                    if (facts.uuid().isEmpty() || uuids.add(facts.uuid())) {
                        devices.put(
                                GpuDevice.fromFacts(
                                        new DeviceFacts(devices.size(), facts.name(), facts.uuid(), facts.facts())),
                                entry.getKey());
                    } else {
                        entry.getKey().close();
                    }
                });
        return this;
    }
}
