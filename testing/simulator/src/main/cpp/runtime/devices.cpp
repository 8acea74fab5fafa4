// The runtime: versions, errors and devices.
#include "runtime/runtime_call.h"

namespace gpusim {

namespace {

int selectDevice(int device) {
    const Context* current = currentContext();
    return current != nullptr && !current->destroyed && current->device == device ? 0 : usePrimaryContext(device);
}

int describe(DeviceProperties* properties, int device) {
    if (int status = cuDeviceGetName(properties->name, sizeof properties->name, device)) return status;
    cuDeviceGetUuid_v2(properties->uuid, device);
    cuDeviceTotalMem_v2(&properties->totalGlobalMem, device);
    cuDeviceGetAttribute(&properties->warpSize, WARP_SIZE, device);
    cuDeviceGetAttribute(&properties->maxThreadsPerBlock, MAX_THREADS_PER_BLOCK, device);
    cuDeviceGetAttribute(&properties->major, COMPUTE_CAPABILITY_MAJOR, device);
    cuDeviceGetAttribute(&properties->minor, COMPUTE_CAPABILITY_MINOR, device);
    return cuDeviceGetAttribute(&properties->multiProcessorCount, MULTIPROCESSOR_COUNT, device);
}

int answer(int* result, int value) {
    *result = value;
    return 0;
}

}  // namespace

GPUSIM_API int cudaRuntimeGetVersion(int* version) { return answer(version, GPUSIM_CUDA_MAJOR * 1000 + 10); }

GPUSIM_API int cudaDriverGetVersion(int* version) {
    return RUNTIME_CALL(cudaDriverGetVersion, v3020, kNothing, cuDriverGetVersion(version));
}

GPUSIM_API int cudaGetLastError() {
    int status = RUNTIME_CALL(cudaGetLastError, v3020, kNothing, lastRuntimeError);
    lastRuntimeError = 0;
    return status;
}

GPUSIM_API int cudaPeekAtLastError() { return RUNTIME_CALL(cudaPeekAtLastError, v3020, kNothing, lastRuntimeError); }

GPUSIM_API const char* cudaGetErrorString(int error) {
    const char* name = nullptr;
    return cuGetErrorName(error, &name) == 0 ? name : "unrecognized error code";
}

GPUSIM_API int cudaGetDeviceCount(int* count) {
    return RUNTIME_CALL(cudaGetDeviceCount, v3020, kInit, cuDeviceGetCount(count));
}

GPUSIM_API int cudaGetDevice(int* device) {
    return RUNTIME_CALL(cudaGetDevice, v3020, kInit, answer(device, currentDevice()));
}

GPUSIM_API int cudaSetDevice(int device) { return RUNTIME_CALL(cudaSetDevice, v3020, kInit, selectDevice(device)); }

GPUSIM_API int cudaDeviceGetAttribute(int* value, int attribute, int device) {
    return RUNTIME_CALL(cudaDeviceGetAttribute, v5000, kInit, cuDeviceGetAttribute(value, attribute, device));
}

GPUSIM_API int cudaGetDeviceProperties(DeviceProperties* properties, int device) {
    return RUNTIME_CALL(cudaGetDeviceProperties, v12000, kInit, describe(properties, device));
}

// CUDA 12 has it under this name.
GPUSIM_API int cudaGetDeviceProperties_v2(DeviceProperties* properties, int device) {
    return RUNTIME_CALL(cudaGetDeviceProperties, v12000, kInit, describe(properties, device));
}

GPUSIM_API int cudaDeviceSynchronize() {
    return RUNTIME_CALL(cudaDeviceSynchronize, v3020, kContext, cuCtxSynchronize());
}

GPUSIM_API int cudaDeviceReset() {
    return RUNTIME_CALL(cudaDeviceReset, v3020, kContext, cuDevicePrimaryCtxReset_v2(currentDevice()));
}

}  // namespace gpusim
