// The driver functions that the simulator's other libraries call.
#pragma once

#include "engine/call.h"

namespace gpusim {

GPUSIM_API int cuInit(unsigned flags);
GPUSIM_API int cuDevicePrimaryCtxRetain(Context** context, int device);
GPUSIM_API int cuDevicePrimaryCtxReset_v2(int device);
GPUSIM_API int cuCtxSetCurrent(Context* context);
GPUSIM_API int cuCtxSynchronize();
GPUSIM_API int cuMemAlloc_v2(uint64_t* address, size_t bytes);
GPUSIM_API int cuMemFree_v2(uint64_t address);

// Makes device 0's primary context current if the thread has none, as the runtime does.
inline int ensureContext() {
    if (currentContext() != nullptr && !currentContext()->destroyed) return 0;
    Context* primary = nullptr;
    if (int status = cuInit(0)) return status;
    if (int status = cuDevicePrimaryCtxRetain(&primary, 0)) return status;
    return cuCtxSetCurrent(primary);
}

}  // namespace gpusim
