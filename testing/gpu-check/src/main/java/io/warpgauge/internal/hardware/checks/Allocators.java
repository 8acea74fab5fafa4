package io.warpgauge.internal.hardware.checks;

import static io.warpgauge.samples.Cuda.check;
import static org.bytedeco.cuda.global.cudart.CUDA_ERROR_NOT_SUPPORTED;
import static org.bytedeco.cuda.global.cudart.CU_MEM_ACCESS_FLAGS_PROT_READWRITE;
import static org.bytedeco.cuda.global.cudart.CU_MEM_ALLOCATION_TYPE_PINNED;
import static org.bytedeco.cuda.global.cudart.CU_MEM_ALLOC_GRANULARITY_MINIMUM;
import static org.bytedeco.cuda.global.cudart.CU_MEM_LOCATION_TYPE_DEVICE;
import static org.bytedeco.cuda.global.cudart.cuDeviceGetDefaultMemPool;
import static org.bytedeco.cuda.global.cudart.cuMemAddressFree;
import static org.bytedeco.cuda.global.cudart.cuMemAddressReserve;
import static org.bytedeco.cuda.global.cudart.cuMemAllocAsync;
import static org.bytedeco.cuda.global.cudart.cuMemAllocFromPoolAsync;
import static org.bytedeco.cuda.global.cudart.cuMemCreate;
import static org.bytedeco.cuda.global.cudart.cuMemFreeAsync;
import static org.bytedeco.cuda.global.cudart.cuMemGetAllocationGranularity;
import static org.bytedeco.cuda.global.cudart.cuMemMap;
import static org.bytedeco.cuda.global.cudart.cuMemRelease;
import static org.bytedeco.cuda.global.cudart.cuMemSetAccess;
import static org.bytedeco.cuda.global.cudart.cuMemUnmap;
import static org.bytedeco.cuda.global.cudart.cuMemsetD8;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.samples.Cuda;
import java.io.IOException;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import org.bytedeco.cuda.cudart.CUmemAccessDesc_v1;
import org.bytedeco.cuda.cudart.CUmemAllocationProp_v1;
import org.bytedeco.cuda.cudart.CUmemPoolHandle_st;
import org.bytedeco.cuda.cudart.CUstream_st;
import org.bytedeco.javacpp.SizeTPointer;

/** The allocators whose records NVIDIA doesn't document. Their figures must be right, or absent with a reason. */
public final class Allocators {
    private static final long POOLED_BYTES = 3 << 20;

    private Allocators() {}

    public static void pools(Trial trial) {
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda()) {
            CUmemPoolHandle_st pool = new CUmemPoolHandle_st();
            int status = cuDeviceGetDefaultMemPool(pool, 0);
            if (status == CUDA_ERROR_NOT_SUPPORTED) {
                trial.skip("this device has no memory pools");
                return;
            }
            check(status);
            CUstream_st stream = DriverCalls.stream();
            LongConsumer free = address -> check(cuMemFreeAsync(address, stream));
            long[] address = new long[1];
            LongSupplier ordered = () -> {
                check(cuMemAllocAsync(address, POOLED_BYTES, stream));
                return address[0];
            };
            LongSupplier pooled = () -> {
                check(cuMemAllocFromPoolAsync(address, POOLED_BYTES, pool, stream));
                return address[0];
            };
            trial.part("stream-ordered", () -> leakOne(trial, gpu, "stream-ordered", POOLED_BYTES, ordered, free));
            trial.part("from a pool", () -> leakOne(trial, gpu, "from a pool", POOLED_BYTES, pooled, free));
            cuda.synchronize();
        }
    }

    public static void virtualMemory(Trial trial) throws IOException {
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda()) {
            CUmemAllocationProp_v1 properties = new CUmemAllocationProp_v1().zero();
            properties.type(CU_MEM_ALLOCATION_TYPE_PINNED).location().type(CU_MEM_LOCATION_TYPE_DEVICE);
            CUmemAccessDesc_v1 access = new CUmemAccessDesc_v1().zero();
            access.flags(CU_MEM_ACCESS_FLAGS_PROT_READWRITE).location().type(CU_MEM_LOCATION_TYPE_DEVICE);
            SizeTPointer page = new SizeTPointer(1);
            int status = cuMemGetAllocationGranularity(page, properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM);
            if (status == CUDA_ERROR_NOT_SUPPORTED) {
                trial.skip("this device has no virtual memory management");
                return;
            }
            check(status);
            long bytes = 2 * page.get();
            LongSupplier map = () -> {
                long[] handle = new long[1];
                long[] address = new long[1];
                check(cuMemCreate(handle, bytes, properties, 0));
                check(cuMemAddressReserve(address, bytes, 0, 0, 0));
                check(cuMemMap(address[0], bytes, 0, handle[0], 0));
                check(cuMemSetAccess(address[0], bytes, access, 1));
                // The mapping keeps the memory until it is unmapped.
                check(cuMemRelease(handle[0]));
                check(cuMemsetD8(address[0], (byte) 0, bytes));
                cuda.synchronize();
                return address[0];
            };
            leakOne(trial, gpu, "mapped", bytes, map, address -> {
                check(cuMemUnmap(address, bytes));
                check(cuMemAddressFree(address, bytes));
            });
        }
    }

    /** Makes three allocations, of which two are live at once and one is left. */
    private static void leakOne(
            Trial trial, GpuSession gpu, String name, long bytes, LongSupplier allocate, LongConsumer free)
            throws IOException {
        long[] left = new long[1];
        GpuProfile profile = trial.keep(name, gpu.measure(() -> {
            free.accept(allocate.getAsLong());
            long freed = allocate.getAsLong();
            left[0] = allocate.getAsLong();
            free.accept(freed);
        }));
        free.accept(left[0]);
        trial.expectEqualIfPresent(name + ", allocations", profile.allocationCount(), 3);
        trial.expectEqualIfPresent(name + ", leaked bytes", profile.leakedBytes(), bytes);
        trial.expectEqualIfPresent(name + ", peak bytes", profile.peakAllocatedBytes(), 2 * bytes);
    }
}
