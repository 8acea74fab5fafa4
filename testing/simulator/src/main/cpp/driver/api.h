// The driver functions that the simulator's other libraries call.
#pragma once

#include "engine/call.h"

namespace gpusim {

struct Event;
struct Function;
struct Graph;
struct Module;

// Each is CU_DEVICE_ATTRIBUTE_ and then its name.
enum : int {
    MAX_THREADS_PER_BLOCK = 1,
    MAX_SHARED_MEMORY_PER_BLOCK = 8,
    WARP_SIZE = 10,
    MAX_REGISTERS_PER_BLOCK = 12,
    CLOCK_RATE = 13,
    MULTIPROCESSOR_COUNT = 16,
    INTEGRATED = 18,
    COMPUTE_MODE = 20,
    MEMORY_CLOCK_RATE = 36,
    GLOBAL_MEMORY_BUS_WIDTH = 37,
    L2_CACHE_SIZE = 38,
    MAX_THREADS_PER_MULTIPROCESSOR = 39,
    COMPUTE_CAPABILITY_MAJOR = 75,
    COMPUTE_CAPABILITY_MINOR = 76,
    MAX_SHARED_MEMORY_PER_MULTIPROCESSOR = 81,
    MAX_REGISTERS_PER_MULTIPROCESSOR = 82,
    MAX_SHARED_MEMORY_PER_BLOCK_OPTIN = 97,
    MAX_BLOCKS_PER_MULTIPROCESSOR = 106,
    RESERVED_SHARED_MEMORY_PER_BLOCK = 111,
};

GPUSIM_API int cuDevicePrimaryCtxRetain(Context** context, int ordinal);
GPUSIM_API int cuDevicePrimaryCtxReset_v2(int ordinal);
GPUSIM_API int cuCtxSetCurrent(Context* context);
GPUSIM_API int cuCtxSynchronize();
GPUSIM_API int cuInit(unsigned);
GPUSIM_API int cuDriverGetVersion(int* version);
GPUSIM_API int cuGetErrorName(int error, const char** name);
GPUSIM_API int cuDeviceGetCount(int* count);
GPUSIM_API int cuDeviceGetName(char* name, int size, int device);
GPUSIM_API int cuDeviceGetUuid_v2(void* uuid, int device);
GPUSIM_API int cuDeviceTotalMem_v2(size_t* bytes, int device);
GPUSIM_API int cuDeviceGetAttribute(int* value, int attribute, int device);
GPUSIM_API int cuStreamBeginCapture_v2(Stream* handle, int);
GPUSIM_API int cuStreamEndCapture(Stream* handle, Graph** graph);
GPUSIM_API int cuStreamIsCapturing(Stream* handle, int* capturing);
GPUSIM_API int cuGraphInstantiateWithFlags(Graph** executable, Graph* graph, unsigned long long);
GPUSIM_API int cuGraphLaunch(Graph* executable, Stream* stream);
GPUSIM_API int cuGraphDestroy(Graph* graph);
GPUSIM_API int cuGraphExecDestroy(Graph* executable);
GPUSIM_API int cuLibraryLoadData(Module** library, const void* image, int*, void**, unsigned, int*, void**, unsigned);
GPUSIM_API int cuLibraryGetKernel(Function** kernel, Module* library, const char* name);
GPUSIM_API int cuLibraryUnload(Module* library);
GPUSIM_API int cuLaunchKernel(Function* function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                              unsigned blockY, unsigned blockZ, unsigned dynamicShared, Stream* stream,
                              void** arguments, void**);
GPUSIM_API int cuMemAlloc_v2(uint64_t* address, size_t bytes);
GPUSIM_API int cuMemAllocAsync(uint64_t* address, size_t bytes, Stream*);
GPUSIM_API int cuDeviceGetDefaultMemPool(Device** pool, int device);
GPUSIM_API int cuMemAllocFromPoolAsync(uint64_t* address, size_t bytes, Device*, Stream*);
GPUSIM_API int cuMemAllocManaged(uint64_t* address, size_t bytes, unsigned);
GPUSIM_API int cuMemHostAlloc(void** address, size_t bytes, unsigned);
GPUSIM_API int cuMemFree_v2(uint64_t address);
GPUSIM_API int cuMemFreeAsync(uint64_t address, Stream*);
GPUSIM_API int cuMemFreeHost(void* address);
GPUSIM_API int cuMemGetInfo_v2(size_t* free, size_t* total);
GPUSIM_API int cuStreamCreate(Stream** stream, unsigned nonBlocking);
GPUSIM_API int cuStreamDestroy_v2(Stream* stream);
GPUSIM_API int cuStreamSynchronize(Stream* handle);
GPUSIM_API int cuStreamQuery(Stream* handle);
GPUSIM_API int cuStreamWaitEvent(Stream* handle, Event* event, unsigned);
GPUSIM_API int cuEventCreate(Event** event, unsigned);
GPUSIM_API int cuEventDestroy_v2(Event* event);
GPUSIM_API int cuEventRecord(Event* event, Stream* stream);
GPUSIM_API int cuEventSynchronize(Event* event);
GPUSIM_API int cuEventQuery(Event* event);
GPUSIM_API int cuEventElapsedTime(float* millis, Event* first, Event* second);
GPUSIM_API int cuMemcpy(uint64_t to, uint64_t from, size_t bytes);
GPUSIM_API int cuMemcpyAsync(uint64_t to, uint64_t from, size_t bytes, Stream* stream);
GPUSIM_API int cuMemcpyHtoD_v2(uint64_t to, const void* from, size_t bytes);
GPUSIM_API int cuMemcpyDtoH_v2(void* to, uint64_t from, size_t bytes);
GPUSIM_API int cuMemcpyDtoD_v2(uint64_t to, uint64_t from, size_t bytes);
GPUSIM_API int cuMemcpyHtoDAsync_v2(uint64_t to, const void* from, size_t bytes, Stream* stream);
GPUSIM_API int cuMemcpyDtoHAsync_v2(void* to, uint64_t from, size_t bytes, Stream* stream);
GPUSIM_API int cuMemcpyDtoDAsync_v2(uint64_t to, uint64_t from, size_t bytes, Stream* stream);
GPUSIM_API int cuMemsetD8_v2(uint64_t address, unsigned char, size_t count);
GPUSIM_API int cuMemsetD8Async(uint64_t address, unsigned char, size_t count, Stream* stream);

void recordChange(const Call& call, uint32_t operation, uint64_t address, const Allocation& allocation);

inline int currentDevice() { return currentContext() != nullptr ? currentContext()->device : 0; }

inline int ensureDriver() { return currentContext() != nullptr ? 0 : cuInit(0); }

inline int usePrimaryContext(int device) {
    Context* primary = nullptr;
    if (int status = ensureDriver()) return status;
    if (int status = cuDevicePrimaryCtxRetain(&primary, device)) return status;
    return cuCtxSetCurrent(primary);
}

// Makes a primary context current if the thread has no live one, as the runtime does.
inline int ensureContext() {
    return currentContext() != nullptr && !currentContext()->destroyed ? 0 : usePrimaryContext(currentDevice());
}

}  // namespace gpusim
