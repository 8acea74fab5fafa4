package io.warpgauge.internal.hardware.checks;

import static java.util.Objects.requireNonNull;

import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.DeviceArray;
import io.warpgauge.samples.Kernel;
import java.util.List;

/** Three kernels whose counters are known in advance. As a main class, it runs them for {@code ncu}. */
public final class KnownKernels implements AutoCloseable {
    static final List<String> NAMES = List.of("half_warp", "stream_copy", "reread");

    /** 512 MiB each way, which is several times any L2. */
    static final int COPIED = 1 << 27;

    /** 512 KiB, which fits any L2. */
    static final int WORKING_SET = 1 << 17;

    static final int REREADS = 256;
    static final int THREADS = 1 << 21;

    private final DeviceArray from = new DeviceArray(COPIED).fill(1);
    private final DeviceArray to = new DeviceArray(COPIED);
    private final List<Kernel> kernels;

    KnownKernels(Cuda cuda) {
        kernels = List.of(
                cuda.kernel("half_warp").over(THREADS, 256).with(2000, to.address()),
                cuda.kernel("stream_copy").over(COPIED, 256).with(COPIED, from.address(), to.address()),
                cuda.kernel("reread").over(THREADS, 256).with(WORKING_SET, REREADS, from.address(), to.address()));
    }

    public static void main(String[] arguments) {
        System.load(requireNonNull(System.getenv("WARPGAUGE_CUDART")));
        try (Cuda cuda = new Cuda();
                KnownKernels known = new KnownKernels(cuda)) {
            known.launchAll();
            cuda.synchronize();
        }
    }

    void launchAll() {
        kernels.forEach(Kernel::launch);
    }

    void launch(String name) {
        kernels.get(NAMES.indexOf(name)).launch();
    }

    @Override
    public void close() {
        from.close();
        to.close();
    }
}
