// A few runtime functions, each of which wraps driver calls. The JavaCPP presets need the library even to call the
// driver.
#include "driver/api.h"

namespace gpusim {

namespace {

template <typename Body>
int withContext(uint32_t id, const char* name, Body body) {
    return Call(CB_DOMAIN_RUNTIME_API, id, name, Needs::kNothing).run([&](Call&) {
        int status = ensureContext();
        return status != 0 ? status : body();
    });
}

}  // namespace

#define RUNTIME_CALL(name, body) withContext(callback_id::of_##name##_v3020, #name, [&] { return body; })

GPUSIM_API int cudaRuntimeGetVersion(int* version) {
    *version = GPUSIM_CUDA_MAJOR * 1000 + 10;
    return 0;
}

GPUSIM_API int cudaMalloc(void** address, size_t bytes) {
    uint64_t allocated = 0;
    int status = RUNTIME_CALL(cudaMalloc, cuMemAlloc_v2(&allocated, bytes));
    *address = reinterpret_cast<void*>(allocated);
    return status;
}

GPUSIM_API int cudaFree(void* address) {
    return RUNTIME_CALL(cudaFree, cuMemFree_v2(reinterpret_cast<uint64_t>(address)));
}

GPUSIM_API int cudaDeviceSynchronize() { return RUNTIME_CALL(cudaDeviceSynchronize, cuCtxSynchronize()); }

GPUSIM_API int cudaDeviceReset() {
    return RUNTIME_CALL(cudaDeviceReset, cuDevicePrimaryCtxReset_v2(currentContext()->device));
}

}  // namespace gpusim
