// For each launch in a file, prints what cuda_occupancy.h gives: blocks, millionths of a percent, and the limits.
#include <cuda_occupancy.h>

#include <cmath>
#include <cstdio>
#include <fstream>

int main(int, char** arguments) {
    std::ifstream launches(arguments[1]);
    cudaOccDeviceProp device;
    cudaOccFuncAttributes function;
    cudaOccDeviceState state;
    size_t smKib, blockKib, dynamicShared;
    int threads, optIn;
    while (launches >> device.computeMajor >> device.computeMinor >> device.maxThreadsPerMultiprocessor >> smKib >>
           blockKib >> threads >> function.numRegs >> function.sharedSizeBytes >> dynamicShared >> optIn >>
           state.carveoutConfig) {
        device.maxThreadsPerBlock = function.maxThreadsPerBlock = 1024;
        device.regsPerBlock = device.regsPerMultiprocessor = 65536;
        device.warpSize = 32;
        device.numSms = 1;
        device.sharedMemPerBlock = 48 * 1024;
        device.sharedMemPerMultiprocessor = smKib * 1024;
        device.sharedMemPerBlockOptin = blockKib * 1024;
        device.reservedSharedMemPerBlock = device.computeMajor >= 8 ? 1024 : 0;
        function.shmemLimitConfig = optIn != 0 ? FUNC_SHMEM_LIMIT_OPTIN : FUNC_SHMEM_LIMIT_DEFAULT;
        function.maxDynamicSharedSizeBytes = dynamicShared;

        cudaOccResult result{};
        cudaOccError error =
            cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &function, &state, threads, dynamicShared);
        if (error != CUDA_OCC_SUCCESS) {
            std::printf("error %d\n", error);
            continue;
        }
        int blocks = result.activeBlocksPerMultiprocessor;
        double percent = 100.0 * blocks * ((threads + 31) / 32) / (device.maxThreadsPerMultiprocessor / 32);
        auto limit = [&](unsigned flag, const char* name) { return (result.limitingFactors & flag) != 0 ? name : ""; };
        std::printf("%d %lld%s%s%s%s\n", blocks, std::llround(percent * 1e6), limit(OCC_LIMIT_WARPS, " WARPS"),
                    limit(OCC_LIMIT_REGISTERS, " REGISTERS"), limit(OCC_LIMIT_SHARED_MEMORY, " SHARED_MEMORY"),
                    limit(OCC_LIMIT_BLOCKS, " BLOCKS"));
    }
}
