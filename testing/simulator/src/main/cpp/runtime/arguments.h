// The runtime's structs. Fields have NVIDIA's names, so that the tests can compare each with the headers.
#pragma once

#include <cstddef>
#include <cstdint>

namespace gpusim {

struct Dimensions {
    unsigned x;
    unsigned y;
    unsigned z;
};

// The start of cudaDeviceProp. The simulator leaves the gaps and the rest alone.
struct DeviceProperties {
    char name[256];
    uint8_t uuid[16];
    uint8_t gap0[16];
    size_t totalGlobalMem;
    uint8_t gap1[12];
    int warpSize;
    uint8_t gap2[8];
    int maxThreadsPerBlock;
    uint8_t gap3[36];
    int major;
    int minor;
    uint8_t gap4[16];
#if GPUSIM_CUDA_MAJOR == 12
    uint8_t gap5[4];
#endif
    int multiProcessorCount;
};

}  // namespace gpusim
