package io.warpgauge.internal.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.internal.figures.ApiNames;
import io.warpgauge.internal.host.NativeLibrary;
import io.warpgauge.internal.host.Notes;
import io.warpgauge.internal.settings.Api;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Backend;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.text.Units;
import java.io.File;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Records any OpenCL device. */
public final class OpenClBackend implements Backend {
    static final String ALLOW_CPU = "Set warpgauge.allowCpu=true to record and check work on a CPU.";

    /** The command and the agent have these classes without this resource, and so record OpenCL only when they are told to. */
    private static final String MARKER = "/META-INF/warpgauge-opencl.txt";

    private static final int FUNCTIONS = 149;

    @Override
    public Api api() {
        return Api.OPENCL;
    }

    @Override
    public boolean isAskedFor() {
        return OpenClBackend.class.getResource(MARKER) != null;
    }

    @Override
    public boolean attachesFirst() {
        return true;
    }

    @Override
    public boolean seemsPresent() {
        String[] drivers = new File("/etc/OpenCL/vendors").list();
        return (drivers != null && drivers.length > 0)
                || System.getenv("OCL_ICD_VENDORS") != null
                || System.getenv("OCL_ICD_FILENAMES") != null;
    }

    @Override
    public DriverFacts checkDriver() throws UnavailableException {
        List<OpenClDevice> devices = Platforms.enter().devices();
        return new DriverFacts(devices.get(0).version(), Platforms.numbered(devices));
    }

    @Override
    public void checkCounters(Collector attached) throws UnavailableException {
        throw noCounters();
    }

    static UnavailableException noCounters() {
        return new UnavailableException(
                "OpenCL has no hardware counters", "They can be collected only from CUDA work.");
    }

    @Override
    public Collector attach(Settings settings, Detail detail) throws UnavailableException {
        // It notes GC pauses and call sites.
        NativeLibrary.load();
        Platforms platforms = Platforms.enter();
        List<OpenClDevice> devices = platforms.recorded(settings.is(Setting.ALLOW_CPU));
        if (devices.isEmpty()) {
            throw new UnavailableException(
                    "OpenCL has no GPU here, only " + platforms.devices().get(0).name(), ALLOW_CPU);
        }
        Map<Capability, String> missing = new EnumMap<>(Capability.class);
        missing.put(Capability.TELEMETRY, "OpenCL has no sensors");
        if (detail == Detail.LEAN) {
            missing.putAll(Collector.About.MISSING_WHEN_LEAN);
        }
        Notes.start(settings).ifPresent(reason -> missing.put(Capability.JVM_PAUSES, reason));
        if (settings.is(Setting.CALL_SITES)) {
            Bridge.noteStacksWith(Notes.stackNoter());
        }
        List<String> functions = IntStream.range(0, FUNCTIONS)
                .mapToObj(slot -> Bridge.text(Bridge.functionName(slot)))
                .toList();
        functions.forEach(ApiNames::learn);
        Map<String, String> environment = Map.of(
                Origin.API,
                Units.words(Api.OPENCL),
                Origin.OPENCL_DRIVER,
                devices.stream().map(OpenClDevice::driver).distinct().collect(Collectors.joining("; ")),
                "openclLoader",
                platforms.loader(),
                "openclEntry",
                platforms.entry(),
                "allowCpu",
                String.valueOf(settings.is(Setting.ALLOW_CPU)),
                "detail",
                Units.words(detail));
        Decoder decoder = new Decoder(
                platforms.devices(),
                devices.size(),
                detail,
                functions,
                new Launches(id -> new String(Bridge.describeKernel(id), UTF_8)));
        return OpenClCollector.start(
                new Collector.About(Platforms.numbered(devices), environment, missing), decoder, settings);
    }
}
