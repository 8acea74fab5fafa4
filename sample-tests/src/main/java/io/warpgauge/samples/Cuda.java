package io.warpgauge.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.bytedeco.cuda.global.cudart.CUDA_SUCCESS;
import static org.bytedeco.cuda.global.cudart.cuCtxSetCurrent;
import static org.bytedeco.cuda.global.cudart.cuCtxSynchronize;
import static org.bytedeco.cuda.global.cudart.cuDeviceGet;
import static org.bytedeco.cuda.global.cudart.cuDeviceGetName;
import static org.bytedeco.cuda.global.cudart.cuDevicePrimaryCtxRelease;
import static org.bytedeco.cuda.global.cudart.cuDevicePrimaryCtxRetain;
import static org.bytedeco.cuda.global.cudart.cuGetErrorName;
import static org.bytedeco.cuda.global.cudart.cuInit;
import static org.bytedeco.cuda.global.cudart.cuModuleLoadData;
import static org.bytedeco.cuda.global.cudart.cuModuleUnload;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.bytedeco.cuda.cudart.CUctx_st;
import org.bytedeco.cuda.cudart.CUmod_st;
import org.bytedeco.cuda.global.cudart;
import org.bytedeco.javacpp.BytePointer;

/** A device's primary context, made current on the calling thread, with the samples' kernels loaded. */
public final class Cuda implements AutoCloseable {
    private final int device;
    private final CUctx_st context = new CUctx_st();
    private final CUmod_st module = new CUmod_st();

    public Cuda() {
        this(0);
    }

    public Cuda(int ordinal) {
        check(cuInit(0));
        int[] handle = new int[1];
        check(cuDeviceGet(handle, ordinal));
        device = handle[0];
        check(cuDevicePrimaryCtxRetain(context, device));
        makeCurrent();
        loadKernels(module);
    }

    /** Loads the samples' kernels into the current context. */
    public static void loadKernels(CUmod_st into) {
        load("kernels.ptx", into);
    }

    static void load(String resource, CUmod_st into) {
        try (InputStream ptx = requireNonNull(Cuda.class.getResourceAsStream(resource));
                BytePointer image = new BytePointer(new String(ptx.readAllBytes(), UTF_8))) {
            check(cuModuleLoadData(into, image));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Creates a context on device 0 and makes it current. The presets for CUDA 12 and 13 declare this differently. */
    public static CUctx_st createContext() {
        CUctx_st created = new CUctx_st();
        Method create = Arrays.stream(cudart.class.getMethods())
                .filter(method -> method.getName().equals("cuCtxCreate"))
                .findFirst()
                .orElseThrow();
        try {
            check((int)
                    (create.getParameterCount() == 3
                            ? create.invoke(null, created, 0, 0)
                            : create.invoke(null, created, null, 0, 0)));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        return created;
    }

    public static void check(int status) {
        if (status != CUDA_SUCCESS) {
            BytePointer name = new BytePointer();
            cuGetErrorName(status, name);
            throw new IllegalStateException("CUDA error " + status + (name.isNull() ? "" : ": " + name.getString()));
        }
    }

    public void makeCurrent() {
        check(cuCtxSetCurrent(context));
    }

    public Kernel kernel(String name) {
        return new Kernel(module, name);
    }

    public void synchronize() {
        check(cuCtxSynchronize());
    }

    /** Returns false on the simulator, which keeps time but computes nothing. */
    public boolean executesKernels() {
        byte[] name = new byte[256];
        check(cuDeviceGetName(name, name.length, device));
        return !new String(name, UTF_8).startsWith("Simulated");
    }

    @Override
    public void close() {
        makeCurrent();
        check(cuModuleUnload(module));
        check(cuCtxSetCurrent(null));
        check(cuDevicePrimaryCtxRelease(device));
    }
}
