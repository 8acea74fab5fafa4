// The samples' kernels. ci/compile-kernels turns this into the kernels.ptx that they load.

extern "C" __global__ void saxpy(int n, float a, const float* x, float* y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = a * x[i] + y[i];
}

// c = a * b, for square matrices of a side that is a multiple of kTile.
constexpr int kTile = 16;

extern "C" __global__ void matmul_naive(int n, const float* a, const float* b, float* c) {
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
#pragma unroll 1
    for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

extern "C" __global__ void matmul_tiled(int n, const float* a, const float* b, float* c) {
    __shared__ float aTile[kTile][kTile];
    __shared__ float bTile[kTile][kTile];
    int row = blockIdx.y * kTile + threadIdx.y;
    int column = blockIdx.x * kTile + threadIdx.x;
    float sum = 0;
#pragma unroll 1
    for (int from = 0; from < n; from += kTile) {
        aTile[threadIdx.y][threadIdx.x] = a[row * n + from + threadIdx.x];
        bTile[threadIdx.y][threadIdx.x] = b[(from + threadIdx.y) * n + column];
        __syncthreads();
        for (int k = 0; k < kTile; k++) sum += aTile[threadIdx.y][k] * bTile[k][threadIdx.x];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

// Adds the values to *total. It needs a block size that is a power of two, and a float of shared memory a thread.
extern "C" __global__ void reduce_sum(int n, const float* values, float* total) {
    extern __shared__ float partial[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    partial[threadIdx.x] = i < n ? values[i] : 0;
    __syncthreads();
    for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
        if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
        __syncthreads();
    }
    if (threadIdx.x == 0) atomicAdd(total, partial[0]);
}

// Runs until the GPU's own timer has advanced this far, which gives a kernel of known duration.
extern "C" __global__ void spin(unsigned long long nanos) {
    unsigned long long start, now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
    do {
        asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    } while (now - start < nanos);
}

// The odd threads of each warp leave at once, and the even ones compute for a long time.
extern "C" __global__ void half_warp(int rounds, float* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i % 2 == 1) return;
    float value = i;
#pragma unroll 1
    for (int round = 0; round < rounds; round++) value = value * 0.999f + 1;
    out[i] = value;
}

extern "C" __global__ void stream_copy(int n, const float* from, float* to) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) to[i] = from[i];
}

// Reads n values, a power of two, over and over. The loads go past L1, so that each reaches L2.
extern "C" __global__ void reread(int n, int rounds, const float* values, float* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
#pragma unroll 1
    for (int round = 0; round < rounds; round++) sum += __ldcg(values + ((i + round * 1024) & (n - 1)));
    out[i] = sum;
}
