// Kernels whose resources differ in every way that a reader could get wrong.
extern "C" __global__ void plain(float* x) { x[threadIdx.x] *= 2; }

__constant__ float weights[64];
namespace tiles {
template <typename T, int N>
__global__ void reverse(T* x) {
    __shared__ T tile[N];
    tile[threadIdx.x] = x[threadIdx.x] * weights[threadIdx.x % 64];
    __syncthreads();
    x[threadIdx.x] = tile[N - 1 - threadIdx.x];
}
template __global__ void reverse<float, 256>(float*);
template __global__ void reverse<double, 128>(double*);
}  // namespace tiles

extern "C" __global__ void dynamic_only(float* x) {
    extern __shared__ float given[];
    given[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    x[threadIdx.x] = given[blockDim.x - 1 - threadIdx.x];
}

extern "C" __global__ void __launch_bounds__(1024) spills(float* x, int rounds) {
    float held[80];
#pragma unroll
    for (int i = 0; i < 80; i++) held[i] = x[i * 1024 + threadIdx.x];
#pragma unroll 1
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int i = 0; i < 80; i++) held[i] = held[i] * held[(i + 1) % 80] + 1;
    }
#pragma unroll
    for (int i = 0; i < 80; i++) x[i * 1024 + threadIdx.x] = held[i];
}

extern "C" __global__ void indexed(int* x) {
    int table[32];
    for (int i = 0; i < 32; i++) table[i] = x[i];
    x[0] = table[x[32] & 31];
}

__device__ __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
extern "C" __global__ void recursive(int* x) { x[0] = fibonacci(x[0]); }

__device__ __noinline__ int looked_up(int* x) {
    int table[16];
    for (int i = 0; i < 16; i++) table[i] = x[i];
    return table[x[16] & 15];
}
extern "C" __global__ void calls(int* x) { x[0] = looked_up(x); }
