package io.warpgauge.internal.cuda;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.cuda.compiled.CompiledReader;
import io.warpgauge.internal.cuda.compiled.NsightReport;
import io.warpgauge.internal.cuda.locate.Locator;
import io.warpgauge.internal.cuda.locate.NvidiaLibrary;
import io.warpgauge.internal.cuda.nvml.Nvml;
import io.warpgauge.internal.host.NativeLibrary;
import io.warpgauge.internal.host.Notes;
import io.warpgauge.internal.settings.Api;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Backend;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.CompiledCode;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.text.Units;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Records NVIDIA GPUs. */
public final class CudaBackend implements Backend {
    @Override
    public Api api() {
        return Api.CUDA;
    }

    @Override
    public boolean seemsPresent() {
        // The second is WSL's. A driver on the loader's path covers the simulator and unusual installs.
        Stream<File> devices =
                Stream.of("/dev/nvidiactl", "/usr/lib/wsl/lib/libcuda.so.1").map(File::new);
        Stream<File> drivers = Arrays.stream(
                        System.getenv().getOrDefault("LD_LIBRARY_PATH", "").split(":", -1))
                .filter(folder -> !folder.isEmpty() && !folder.contains("stubs"))
                .map(folder -> new File(folder, "libcuda.so.1"))
                .filter(file -> file.length() > 0);
        return Stream.concat(devices, drivers).anyMatch(File::exists);
    }

    @Override
    public DriverFacts checkDriver() throws UnavailableException {
        Driver driver = Driver.open();
        return new DriverFacts("CUDA " + driver.cudaVersion(), driver.devices());
    }

    @Override
    public void checkCounters(Collector attached) throws UnavailableException {
        MetricSet.bind(Path.of(requireNonNull(attached.about().environment().get("cuptiLibrary"))));
    }

    @Override
    public void allowOwnContexts() {
        DriverMemory.allowCreatingContexts();
    }

    @Override
    public void leaveBindingsAlone() {
        Nvml.avoidPresets();
    }

    @Override
    public CompiledCode readCompiled(
            Path file, List<String> architectures, Settings settings, Consumer<String> progress)
            throws IOException, UnavailableException {
        // It has the demangler, and loads nothing of NVIDIA's.
        NativeLibrary.load();
        return CompiledReader.read(file, architectures, settings, progress, new LiveMemory()::demangle);
    }

    @Override
    public String demangle(String name) {
        try {
            NativeLibrary.load();
            return new LiveMemory().demangle(name);
        } catch (UnavailableException notOnThisSystem) {
            return name;
        }
    }

    @Override
    public Collector attach(Settings settings, Detail detail) throws UnavailableException {
        // Some CUPTI builds crash the process in their first call if there is no driver.
        Driver driver = Driver.open();
        Path cupti = bindCupti(settings, driver);
        long cuptiApi = Bridge.cuptiVersion();
        CuptiRelease release = new CuptiRelease(cuptiApi, 1000 * driver.cudaMajor() + 10 * driver.cudaMinor());
        Map<Capability, String> missing =
                Subscription.start(cupti, release, detail, settings.get(Setting.BUFFER_MEGABYTES));
        Notes.start(settings).ifPresent(reason -> missing.put(Capability.JVM_PAUSES, reason));
        Map<String, String> environment = Map.of(
                "cudaDriver",
                driver.cudaVersion(),
                "driver",
                Driver.moduleVersion(),
                "cuptiApi",
                cuptiApi < 0 ? "unknown" : Long.toString(cuptiApi),
                "cuptiLibrary",
                cupti.toString(),
                "detail",
                Units.words(detail));
        return CuptiCollector.start(driver, environment, missing, settings);
    }

    private static Path bindCupti(Settings settings, Driver driver) throws UnavailableException {
        // A CUPTI runs on its own driver and on later ones. From 13, it refuses a GPU before Turing that the driver may
        // still run.
        boolean hasOldGpu = driver.devices().stream()
                .anyMatch(device -> 10 * device.get(DeviceFact.COMPUTE_MAJOR).orElse(99L)
                                + device.get(DeviceFact.COMPUTE_MINOR).orElse(0L)
                        < 75);
        List<Integer> majors = IntStream.iterate(
                        hasOldGpu ? 12 : driver.cudaMajor(), major -> major >= 12, major -> major - 1)
                .boxed()
                .toList();
        return Locator.onThisMachine(settings)
                .load(NvidiaLibrary.CUPTI, majors, path -> Bridge.error(Bridge.bindCupti(Bridge.utf8(path))));
    }

    @Override
    public ProfileData readNsightReport(Path report, Settings settings, PageReader reader)
            throws IOException, UnavailableException {
        return NsightReport.read(report, settings, reader);
    }
}
