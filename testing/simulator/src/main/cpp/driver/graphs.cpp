// The driver: graphs captured from one stream.
#include "driver/api.h"

namespace gpusim {

struct Graph {
    uint32_t id;
    std::vector<Work> nodes;
};

GPUSIM_API int cuStreamBeginCapture_v2(Stream* handle, int) {
    return GPUSIM_CALL(cuStreamBeginCapture_v2, kContext, &handle).run([&](Call& call) -> int {
        Stream& stream = call.stream(handle);
        std::lock_guard lock(machine().mutex);
        if (&stream != handle || stream.capture != nullptr) return ILLEGAL_STATE;
        if (stream.context->synchronizers > 0) violation("a capture began while its context was being synchronised");
        stream.capture = new std::vector<Work>();
        stream.context->captures++;
        return 0;
    });
}

GPUSIM_API int cuStreamEndCapture(Stream* handle, Graph** graph) {
    return GPUSIM_CALL(cuStreamEndCapture, kContext, &handle).run([&](Call& call) -> int {
        Stream& stream = call.stream(handle);
        std::lock_guard lock(machine().mutex);
        if (stream.capture == nullptr) return ILLEGAL_STATE;
        *graph = new Graph{machine().nextId++, *stream.capture};
        delete std::exchange(stream.capture, nullptr);
        stream.context->captures--;
        return 0;
    });
}

GPUSIM_API int cuGraphInstantiateWithFlags(Graph** executable, Graph* graph, unsigned long long) {
    return GPUSIM_CALL(cuGraphInstantiateWithFlags, kContext).run([&](Call&) {
        *executable = new Graph(*graph);
        return 0;
    });
}

GPUSIM_API int cuGraphLaunch(Graph* executable, Stream* stream) {
    return GPUSIM_CALL(cuGraphLaunch, kContext).run([&](Call& call) {
        for (const Work& node : executable->nodes) submit(call.stream(stream), node, call.correlation, executable->id);
        return 0;
    });
}

GPUSIM_API int cuGraphDestroy(Graph* graph) {
    return GPUSIM_CALL(cuGraphDestroy, kInit).run([&](Call&) {
        delete graph;
        return 0;
    });
}

GPUSIM_API int cuGraphExecDestroy(Graph* executable) {
    return GPUSIM_CALL(cuGraphExecDestroy, kInit).run([&](Call&) {
        delete executable;
        return 0;
    });
}

}  // namespace gpusim
