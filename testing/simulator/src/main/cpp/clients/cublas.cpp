// Enough of cuBLAS for one matrix product, which it launches through the runtime.
#include "driver/api.h"
#include "runtime/arguments.h"

namespace gpusim {

GPUSIM_API int cudaLaunchKernel(const void* kernel, Dimensions grid, Dimensions block, void** arguments,
                                size_t dynamicShared, Stream* stream);

GPUSIM_API int cublasCreate_v2(Module** handle) {
    return cuLibraryLoadData(handle, ".version 8.0 .entry simulated_sgemm()", nullptr, nullptr, 0, nullptr, nullptr, 0);
}

GPUSIM_API int cublasDestroy_v2(Module* handle) { return cuLibraryUnload(handle); }

GPUSIM_API int cublasSgemm_v2(Module* handle, int, int, int rows, int columns, int, const float*, const float*, int,
                              const float*, int, const float*, float*, int) {
    Function* kernel = nullptr;
    if (int status = cuLibraryGetKernel(&kernel, handle, "simulated_sgemm")) return status;
    return cudaLaunchKernel(kernel, {(rows + 15U) / 16, (columns + 15U) / 16, 1}, {16, 16, 1}, nullptr, 0, nullptr);
}

}  // namespace gpusim
