package io.warpgauge.internal.opencl;

import io.warpgauge.internal.host.NativeLibrary;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.DeviceFacts;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The process's OpenCL, with the recorder in place.
 *
 * @param entry how it got there
 * @param devices in the order of their numbers, which has GPUs first
 */
record Platforms(String loader, String entry, List<OpenClDevice> devices) {
    private enum Entry {
        NO_LOADER,
        REFUSED,
        LAYER,
        TABLE
    }

    private static @Nullable Entry entered;

    static synchronized Platforms enter() throws UnavailableException {
        NativeLibrary.load(Platforms.class, "libwarpgauge-opencl");
        if (entered == null) {
            entered = List.of(Entry.values()).get(Bridge.enter());
        }
        String loader = Bridge.text(Bridge.loader());
        if (entered == Entry.NO_LOADER) {
            throw new UnavailableException(
                    "there is no OpenCL loader (" + loader + ")",
                    "Install one, such as the package ocl-icd-libopencl1, and a driver for your device.");
        }
        if (entered == Entry.REFUSED) {
            throw new UnavailableException(
                    "OpenCL's calls can't be intercepted: the loader didn't load Warpgauge's layer, and doesn't use the platform's dispatch table",
                    "Open and close a GpuSession before the first OpenCL call, or use a loader with layers, such as ocl-icd 2.3.");
        }
        List<OpenClDevice> devices = IntStream.range(0, Bridge.deviceCount())
                .mapToObj(OpenClDevice::ask)
                .sorted(Comparator.comparing(OpenClDevice::isCpu))
                .toList();
        if (devices.isEmpty()) {
            throw new UnavailableException(
                    "OpenCL has no device (through " + loader + ")",
                    "Install your GPU's OpenCL driver, or PoCL to run kernels on the CPU.");
        }
        return new Platforms(loader, entered == Entry.LAYER ? "as a layer" : "through the dispatch table", devices);
    }

    /** Returns the devices whose work is recorded. */
    List<OpenClDevice> recorded(boolean allowCpu) {
        return devices.stream().filter(device -> allowCpu || !device.isCpu()).toList();
    }

    static List<DeviceFacts> numbered(List<OpenClDevice> devices) {
        return IntStream.range(0, devices.size())
                .mapToObj(id -> devices.get(id).numbered(id))
                .toList();
    }
}
