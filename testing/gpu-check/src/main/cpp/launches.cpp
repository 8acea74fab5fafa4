// What a launch costs the host, untraced and under the least that a CUPTI client can do.
#include "probe.h"

namespace {

// As in Overhead.java. A batch fits the driver's queue, so no launch waits for the GPU.
constexpr int kWarmUpLaunches = 20'000;
constexpr int kBatches = 41;
constexpr int kBatchLaunches = 500;

}  // namespace

void probeLaunches(bool traced) {
    if (traced) {
        subscribe();
        registerBuffers(0);
        for (auto kind :
             {CUPTI_ACTIVITY_KIND_MEMCPY, CUPTI_ACTIVITY_KIND_MEMSET, CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL})
            MUST(cuptiActivityEnable, kind);
    }
    startCuda();
    for (int i = 0; i < kWarmUpLaunches; i++) spin(0);
    std::vector<double> costs;
    for (int batch = 0; batch < kBatches; batch++) {
        MUST(cuCtxSynchronize);
        double start = micros();
        for (int i = 0; i < kBatchLaunches; i++) spin(0);
        costs.push_back((micros() - start) / kBatchLaunches);
    }
    MUST(cuCtxSynchronize);
    if (traced) MUST(cuptiActivityFlushAll, 0);
    if (traced && seen.kernels != kWarmUpLaunches + kBatches * kBatchLaunches) {
        std::printf("the bare client recorded only %d kernels\n", seen.kernels);
        std::exit(1);
    }
    std::printf("[%f]\n", median(costs));
}
