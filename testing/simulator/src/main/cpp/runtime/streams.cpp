// The runtime: streams and events.
#include "runtime/runtime_call.h"

namespace gpusim {

GPUSIM_API int cudaStreamCreate(Stream** stream) {
    return RUNTIME_CALL(cudaStreamCreate, v3020, kContext, cuStreamCreate(stream, 0));
}

GPUSIM_API int cudaStreamCreateWithFlags(Stream** stream, unsigned flags) {
    return RUNTIME_CALL(cudaStreamCreateWithFlags, v5000, kContext, cuStreamCreate(stream, flags));
}

GPUSIM_API int cudaStreamDestroy(Stream* stream) {
    return RUNTIME_CALL(cudaStreamDestroy, v5050, kContext, cuStreamDestroy_v2(stream));
}

GPUSIM_API int cudaStreamSynchronize(Stream* stream) {
    return RUNTIME_CALL(cudaStreamSynchronize, v3020, kContext, cuStreamSynchronize(stream));
}

GPUSIM_API int cudaStreamQuery(Stream* stream) {
    return RUNTIME_CALL(cudaStreamQuery, v3020, kContext, cuStreamQuery(stream));
}

GPUSIM_API int cudaStreamWaitEvent(Stream* stream, Event* event, unsigned flags) {
    return RUNTIME_CALL(cudaStreamWaitEvent, v3020, kContext, cuStreamWaitEvent(stream, event, flags));
}

GPUSIM_API int cudaEventCreate(Event** event) {
    return RUNTIME_CALL(cudaEventCreate, v3020, kContext, cuEventCreate(event, 0));
}

GPUSIM_API int cudaEventCreateWithFlags(Event** event, unsigned flags) {
    return RUNTIME_CALL(cudaEventCreateWithFlags, v3020, kContext, cuEventCreate(event, flags));
}

GPUSIM_API int cudaEventDestroy(Event* event) {
    return RUNTIME_CALL(cudaEventDestroy, v3020, kContext, cuEventDestroy_v2(event));
}

GPUSIM_API int cudaEventRecord(Event* event, Stream* stream) {
    return RUNTIME_CALL(cudaEventRecord, v3020, kContext, cuEventRecord(event, stream));
}

GPUSIM_API int cudaEventSynchronize(Event* event) {
    return RUNTIME_CALL(cudaEventSynchronize, v3020, kContext, cuEventSynchronize(event));
}

GPUSIM_API int cudaEventQuery(Event* event) {
    return RUNTIME_CALL(cudaEventQuery, v3020, kContext, cuEventQuery(event));
}

GPUSIM_API int cudaEventElapsedTime(float* millis, Event* first, Event* second) {
    return RUNTIME_CALL(cudaEventElapsedTime, v3020, kContext, cuEventElapsedTime(millis, first, second));
}

}  // namespace gpusim
