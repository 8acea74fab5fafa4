package io.warpgauge.internal.hardware.checks;

import static io.warpgauge.samples.Cuda.check;
import static java.util.Objects.requireNonNull;
import static org.bytedeco.cuda.global.cublas.CUBLAS_OP_N;
import static org.bytedeco.cuda.global.cublas.cublasCreate_v2;
import static org.bytedeco.cuda.global.cublas.cublasDestroy_v2;
import static org.bytedeco.cuda.global.cublas.cublasSgemm_v2;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.KernelStats;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.DeviceArray;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.cuda.cublas.cublasContext;
import org.bytedeco.javacpp.FloatPointer;

/** A matrix product by cuBLAS, which launches in ways of its own. */
public final class Cublas {
    private static final int SIDE = 4096;
    private static final int PRODUCTS = 10;

    private Cublas() {}

    public static void multiply(Trial trial) throws IOException {
        String version = ".so." + trial.host().newestCudart();
        Path cudart = Path.of(requireNonNull(System.getenv("WARPGAUGE_CUDART")));
        // For CUDA 12, pip gives each library a folder of its own.
        Optional<Path> library = Stream.of("", "../../cublas/lib/")
                .map(folder -> cudart.resolveSibling(folder + "libcublas" + version))
                .filter(Files::isRegularFile)
                .findFirst();
        if (library.isEmpty()) {
            trial.skip("there is no libcublas" + version + " beside " + cudart);
            return;
        }
        System.load(library.get().resolveSibling("libcublasLt" + version).toString());
        System.load(library.get().toString());
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda();
                DeviceArray ones = new DeviceArray(SIDE * SIDE).fill(1);
                DeviceArray product = new DeviceArray(SIDE * SIDE).fill(0)) {
            cublasContext handle = new cublasContext();
            check(cublasCreate_v2(handle));
            Runnable square = () -> square(handle, ones, product);
            trial.keep("first", gpu.measure(square::run));
            GpuProfile one = trial.keep("one", gpu.measure(square::run));
            trial.observe("a product runs "
                    + one.kernels().stream().map(KernelStats::name).toList());
            Timing.Timed timed = Timing.timed(
                    trial,
                    gpu,
                    cuda,
                    "products",
                    () -> IntStream.range(0, PRODUCTS).forEach(i -> square.run()));
            trial.expect(one.launchCount().get() > 0, "a product has " + one.launchCount() + " launches");
            trial.expectEqual(
                    "launches in the range of " + PRODUCTS + " products",
                    timed.work().launchCount(),
                    PRODUCTS * one.launchCount().get());
            timed.expectKernelTime(trial, "the products");
            if (cuda.executesKernels()) {
                trial.expectEqual("the product's last element", product.download()[SIDE * SIDE - 1], (float) SIDE);
            }
            check(cublasDestroy_v2(handle));
        }
    }

    private static void square(cublasContext handle, DeviceArray matrix, DeviceArray product) {
        FloatPointer factor = new OnDevice(matrix);
        FloatPointer one = new FloatPointer(1).put(1f);
        FloatPointer zero = new FloatPointer(1).put(0f);
        check(cublasSgemm_v2(
                handle,
                CUBLAS_OP_N,
                CUBLAS_OP_N,
                SIDE,
                SIDE,
                SIDE,
                one,
                factor,
                SIDE,
                factor,
                SIDE,
                zero,
                new OnDevice(product),
                SIDE));
    }

    private static final class OnDevice extends FloatPointer {
        OnDevice(DeviceArray array) {
            address = array.address();
        }
    }
}
