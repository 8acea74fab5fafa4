// The runtime: kernels, which come from libraries of PTX, and graphs.
#include "runtime/runtime_call.h"

namespace gpusim {

GPUSIM_API int cudaLibraryLoadData(Module** library, const void* image, int*, void**, unsigned, int*, void**,
                                   unsigned) {
    return RUNTIME_CALL(cudaLibraryLoadData, v12060, kContext,
                        cuLibraryLoadData(library, image, nullptr, nullptr, 0, nullptr, nullptr, 0));
}

GPUSIM_API int cudaLibraryGetKernel(Function** kernel, Module* library, const char* name) {
    return RUNTIME_CALL(cudaLibraryGetKernel, v12060, kContext, cuLibraryGetKernel(kernel, library, name));
}

GPUSIM_API int cudaLibraryUnload(Module* library) {
    return RUNTIME_CALL(cudaLibraryUnload, v12060, kContext, cuLibraryUnload(library));
}

GPUSIM_API int cudaLaunchKernel(const void* kernel, Dimensions grid, Dimensions block, void** arguments,
                                size_t dynamicShared, Stream* stream) {
    return RUNTIME_CALL(cudaLaunchKernel, v7000, kContext,
                        cuLaunchKernel(static_cast<Function*>(const_cast<void*>(kernel)), grid.x, grid.y, grid.z,
                                       block.x, block.y, block.z, dynamicShared, stream, arguments, nullptr));
}

GPUSIM_API int cudaStreamBeginCapture(Stream* stream, int mode) {
    return RUNTIME_CALL(cudaStreamBeginCapture, v10000, kContext, cuStreamBeginCapture_v2(stream, mode));
}

GPUSIM_API int cudaStreamIsCapturing(Stream* stream, int* capturing) {
    return RUNTIME_CALL(cudaStreamIsCapturing, v10000, kContext, cuStreamIsCapturing(stream, capturing));
}

GPUSIM_API int cudaStreamEndCapture(Stream* stream, Graph** graph) {
    return RUNTIME_CALL(cudaStreamEndCapture, v10000, kContext, cuStreamEndCapture(stream, graph));
}

GPUSIM_API int cudaGraphInstantiate(Graph** executable, Graph* graph, unsigned long long flags) {
    return RUNTIME_CALL(cudaGraphInstantiate, v12000, kContext, cuGraphInstantiateWithFlags(executable, graph, flags));
}

GPUSIM_API int cudaGraphInstantiateWithFlags(Graph** executable, Graph* graph, unsigned long long flags) {
    return RUNTIME_CALL(cudaGraphInstantiateWithFlags, v11040, kContext,
                        cuGraphInstantiateWithFlags(executable, graph, flags));
}

GPUSIM_API int cudaGraphLaunch(Graph* executable, Stream* stream) {
    return RUNTIME_CALL(cudaGraphLaunch, v10000, kContext, cuGraphLaunch(executable, stream));
}

GPUSIM_API int cudaGraphDestroy(Graph* graph) {
    return RUNTIME_CALL(cudaGraphDestroy, v10000, kContext, cuGraphDestroy(graph));
}

GPUSIM_API int cudaGraphExecDestroy(Graph* executable) {
    return RUNTIME_CALL(cudaGraphExecDestroy, v10000, kContext, cuGraphExecDestroy(executable));
}

}  // namespace gpusim
