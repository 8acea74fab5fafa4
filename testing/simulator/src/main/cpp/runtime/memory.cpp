// The runtime: allocations, copies and memsets.
#include "runtime/runtime_call.h"

namespace gpusim {

namespace {

// Each is cudaMemcpy and then its name.
enum : int {
    HostToHost = 0,
    HostToDevice = 1,
    DeviceToHost = 2,
    DeviceToDevice = 3,
    Default = 4,
};

// Each is cudaError and then its name.
enum : int {
    InvalidMemcpyDirection = 21,
};

int copyNow(void* to, const void* from, size_t bytes, int direction) {
    switch (direction) {
        case HostToDevice:
            return cuMemcpyHtoD_v2(deviceAddress(to), from, bytes);
        case DeviceToHost:
            return cuMemcpyDtoH_v2(to, deviceAddress(from), bytes);
        case DeviceToDevice:
            return cuMemcpyDtoD_v2(deviceAddress(to), deviceAddress(from), bytes);
        case HostToHost:
        case Default:
            return cuMemcpy(deviceAddress(to), deviceAddress(from), bytes);
        default:
            return InvalidMemcpyDirection;
    }
}

int copyOn(Stream* stream, void* to, const void* from, size_t bytes, int direction) {
    switch (direction) {
        case HostToDevice:
            return cuMemcpyHtoDAsync_v2(deviceAddress(to), from, bytes, stream);
        case DeviceToHost:
            return cuMemcpyDtoHAsync_v2(to, deviceAddress(from), bytes, stream);
        case DeviceToDevice:
            return cuMemcpyDtoDAsync_v2(deviceAddress(to), deviceAddress(from), bytes, stream);
        case HostToHost:
        case Default:
            return cuMemcpyAsync(deviceAddress(to), deviceAddress(from), bytes, stream);
        default:
            return InvalidMemcpyDirection;
    }
}

}  // namespace

GPUSIM_API int cudaMalloc(void** address, size_t bytes) {
    return RUNTIME_CALL(cudaMalloc, v3020, kContext, cuMemAlloc_v2(reinterpret_cast<uint64_t*>(address), bytes));
}

GPUSIM_API int cudaMallocAsync(void** address, size_t bytes, Stream* stream) {
    return RUNTIME_CALL(cudaMallocAsync, v11020, kContext,
                        cuMemAllocAsync(reinterpret_cast<uint64_t*>(address), bytes, stream));
}

GPUSIM_API int cudaDeviceGetDefaultMemPool(Device** pool, int device) {
    return RUNTIME_CALL(cudaDeviceGetDefaultMemPool, v11020, kInit, cuDeviceGetDefaultMemPool(pool, device));
}

GPUSIM_API int cudaMallocFromPoolAsync(void** address, size_t bytes, Device* pool, Stream* stream) {
    return RUNTIME_CALL(cudaMallocFromPoolAsync, v11020, kContext,
                        cuMemAllocFromPoolAsync(reinterpret_cast<uint64_t*>(address), bytes, pool, stream));
}

GPUSIM_API int cudaMallocManaged(void** address, size_t bytes, unsigned flags) {
    return RUNTIME_CALL(cudaMallocManaged, v6000, kContext,
                        cuMemAllocManaged(reinterpret_cast<uint64_t*>(address), bytes, flags));
}

GPUSIM_API int cudaMallocHost(void** address, size_t bytes) {
    return RUNTIME_CALL(cudaMallocHost, v3020, kContext, cuMemHostAlloc(address, bytes, 0));
}

GPUSIM_API int cudaHostAlloc(void** address, size_t bytes, unsigned flags) {
    return RUNTIME_CALL(cudaHostAlloc, v3020, kContext, cuMemHostAlloc(address, bytes, flags));
}

GPUSIM_API int cudaFree(void* address) {
    return RUNTIME_CALL(cudaFree, v3020, kContext, cuMemFree_v2(deviceAddress(address)));
}

GPUSIM_API int cudaFreeAsync(void* address, Stream* stream) {
    return RUNTIME_CALL(cudaFreeAsync, v11020, kContext, cuMemFreeAsync(deviceAddress(address), stream));
}

GPUSIM_API int cudaFreeHost(void* address) {
    return RUNTIME_CALL(cudaFreeHost, v3020, kContext, cuMemFreeHost(address));
}

GPUSIM_API int cudaMemGetInfo(size_t* free, size_t* total) {
    return RUNTIME_CALL(cudaMemGetInfo, v3020, kContext, cuMemGetInfo_v2(free, total));
}

GPUSIM_API int cudaMemcpy(void* to, const void* from, size_t bytes, int direction) {
    return RUNTIME_CALL(cudaMemcpy, v3020, kContext, copyNow(to, from, bytes, direction));
}

GPUSIM_API int cudaMemcpyAsync(void* to, const void* from, size_t bytes, int direction, Stream* stream) {
    return RUNTIME_CALL(cudaMemcpyAsync, v3020, kContext, copyOn(stream, to, from, bytes, direction));
}

GPUSIM_API int cudaMemset(void* address, int value, size_t bytes) {
    return RUNTIME_CALL(cudaMemset, v3020, kContext, cuMemsetD8_v2(deviceAddress(address), value, bytes));
}

GPUSIM_API int cudaMemsetAsync(void* address, int value, size_t bytes, Stream* stream) {
    return RUNTIME_CALL(cudaMemsetAsync, v3020, kContext,
                        cuMemsetD8Async(deviceAddress(address), value, bytes, stream));
}

}  // namespace gpusim
