// Each thread keeps 40 values in registers, and mixes them for some rounds.
constexpr int kValues = 40;

__device__ __forceinline__ void mix(float* x, int rounds) {
    x += threadIdx.x;
    float held[kValues];
#pragma unroll
    for (int i = 0; i < kValues; i++) held[i] = x[i * 1024];
#pragma unroll 1
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int i = 0; i < kValues; i++) held[i] = held[i] * held[(i + 1) % kValues] + 1;
    }
#pragma unroll
    for (int i = 0; i < kValues; i++) x[i * 1024] = held[i];
}

// Asking for two blocks on each SM leaves a thread 32 registers, so the rest spill to local memory.
extern "C" __global__ void __launch_bounds__(1024, 2) chain_crowded(float* x, int rounds) { mix(x, rounds); }

// The fix: with one block, a thread may have 64.
extern "C" __global__ void __launch_bounds__(1024, 1) chain(float* x, int rounds) { mix(x, rounds); }
