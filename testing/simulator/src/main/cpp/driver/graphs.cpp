// The driver: graphs captured from one stream.
#include "driver/api.h"
#include "engine/subscriber.h"

namespace gpusim {

struct Graph {
    uint32_t id;
    std::vector<Work> nodes;
    // All of its nodes are then taken to be the body of one condition that holds.
    bool conditional = false;
    // A graph that can be launched from the device is taken to launch itself once more there, which gives no records.
    bool relaunches = false;
};

namespace {

// The driver can run a graph's copy within the device as a kernel of its own, whose record has no size.
Work asExecuted(const Work& node) {
    if (node.copy.copyKind != MEMCPY_KIND_DTOD) return node;
    Work work{KIND_CONCURRENT_KERNEL, node.nanos, {}, {}};
    work.kernel.name = subscriber::intern("memcpy32_post");
    work.kernel.gridX = kMultiprocessors;
    work.kernel.gridY = work.kernel.gridZ = work.kernel.blockY = work.kernel.blockZ = 1;
    work.kernel.blockX = 256;
    work.kernel.registersPerThread = 16;
    return work;
}

}  // namespace

GPUSIM_API int cuStreamBeginCapture_v2(Stream* handle, int mode) {
    return GPUSIM_CALL(cuStreamBeginCapture_v2, kContext, &handle).run([&](Call& call) -> int {
        Stream& stream = call.stream(handle);
        std::lock_guard lock(machine().mutex);
        if (&stream != handle || stream.capture != nullptr) return ILLEGAL_STATE;
        if (stream.context->synchronizers > 0) violation("a capture began while its context was being synchronised");
        stream.capture = new std::vector<Work>();
        stream.context->captures++;
        stream.capturesGlobally = mode == 0;
        machine().globalCaptures += stream.capturesGlobally;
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
        machine().globalCaptures -= stream.capturesGlobally;
        return 0;
    });
}

GPUSIM_API int cuStreamIsCapturing(Stream* handle, int* capturing) {
    return GPUSIM_CALL(cuStreamIsCapturing, kContext).run([&](Call& call) {
        Stream& stream = call.stream(handle);
        std::lock_guard lock(machine().mutex);
        *capturing = stream.capture != nullptr;
        return 0;
    });
}

GPUSIM_API int cuGraphConditionalHandleCreate(uint64_t* handle, Graph* graph, Context*, unsigned, unsigned) {
    void* arguments[] = {handle, graph};
    return GPUSIM_CALL(cuGraphConditionalHandleCreate, kContext, arguments).run([&](Call&) {
        graph->conditional = true;
        *handle = graph->id;
        return 0;
    });
}

GPUSIM_API int cuGraphInstantiateWithFlags(Graph** executable, Graph* graph, unsigned long long flags) {
    void* arguments[] = {executable, graph, reinterpret_cast<void*>(flags)};
    return GPUSIM_CALL(cuGraphInstantiateWithFlags, kContext, arguments).run([&](Call&) {
        *executable = new Graph(*graph);
        (*executable)->relaunches = (flags & 4) != 0;
        for (Work& node : (*executable)->nodes) node = asExecuted(node);
        return 0;
    });
}

GPUSIM_API int cuGraphLaunch(Graph* executable, Stream* stream) {
    return GPUSIM_CALL(cuGraphLaunch, kContext, &executable).run([&](Call& call) {
        // A condition's kernels are recorded only from CUDA 12.8.
        if (executable->conditional && knob("cuda", 13) == 12) return 0;
        for (const Work& node : executable->nodes) submit(call.stream(stream), node, call.correlation, executable->id);
        for (size_t i = 0; executable->relaunches && i < executable->nodes.size(); i++)
            submit(call.stream(stream), Work{0, executable->nodes[i].nanos, {}, {}}, call.correlation);
        return 0;
    });
}

GPUSIM_API int cuGraphDestroy(Graph* graph) {
    return GPUSIM_CALL(cuGraphDestroy, kInit, &graph).run([&](Call&) {
        delete graph;
        return 0;
    });
}

GPUSIM_API int cuGraphExecDestroy(Graph* executable) {
    return GPUSIM_CALL(cuGraphExecDestroy, kInit, &executable).run([&](Call&) {
        delete executable;
        return 0;
    });
}

}  // namespace gpusim
