package io.warpgauge.internal.figures;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.internal.store.CallKind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CudaCallsTest {
    @ParameterizedTest
    @CsvSource({
        "cudaLaunchKernelExC, LAUNCH", "hipModuleLaunchKernel, LAUNCH", "cudaLaunchHostFunc, OTHER",
                "cuGraphLaunch, GRAPH_LAUNCH",
        "cudaGraphAddMemcpyNode, OTHER", "cuMemcpyDtoH, BLOCKING_COPY", "hipMemcpyWithStream, BLOCKING_COPY",
                "cudaMemcpy2DAsync, ASYNC_COPY",
        "cudaMemset, BLOCKING_FILL", "cuCtxSynchronize, WAIT_FOR_DEVICE", "cudaEventSynchronize, WAIT_FOR_EVENT",
                "cudaStreamQuery, QUERY",
        "cudaHostAlloc, ALLOCATE", "cuMemAllocFromPoolAsync, POOL_ALLOCATE", "cuMemFree, BLOCKING_FREE",
                "cudaFreeAsync, POOL_FREE"
    })
    void aCallIsClassedByWhatItDoes(String name, CallKind kind) {
        assertThat(CudaCalls.kindOf(name)).isEqualTo(kind);
    }
}
