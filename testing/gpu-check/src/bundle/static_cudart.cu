// A library with cudart linked in statically, as Spark RAPIDS builds its own. The check compiles it where there is
// an nvcc.
#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#define HAS_NVTX 1
#else
#define HAS_NVTX 0
#endif

namespace check {
template <typename T>
__global__ void increment(T* value) {
    *value += 1;
}
}  // namespace check

extern "C" int Java_io_warpgauge_internal_hardware_checks_StaticCudart_hasNvtx(void*, void*) { return HAS_NVTX; }

// Returns how many launches ran.
extern "C" int Java_io_warpgauge_internal_hardware_checks_StaticCudart_launch(void*, void*, int count) {
    int* value = nullptr;
    int result = -1;
    cudaMalloc(&value, sizeof *value);
    cudaMemset(value, 0, sizeof *value);
#if HAS_NVTX
    nvtxRangePushA("launches");
#endif
    for (int i = 0; i < count; i++) check::increment<<<1, 1>>>(value);
#if HAS_NVTX
    nvtxRangePop();
#endif
    cudaDeviceSynchronize();
    cudaMemcpy(&result, value, sizeof result, cudaMemcpyDeviceToHost);
    cudaFree(value);
    return result;
}
