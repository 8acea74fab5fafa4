// The driver: streams and events.
#include <algorithm>
#include <atomic>

#include "driver/api.h"
#include "engine/subscriber.h"

namespace gpusim {

struct Event {
    uint32_t id;
    std::atomic<int64_t> happensAt{0};
};

namespace {

uint32_t newId() {
    std::lock_guard lock(machine().mutex);
    return machine().nextId++;
}

int elapsed(Call call, float* millis, Event* first, Event* second) {
    return call.run([&](Call&) -> int {
        if (first->happensAt == 0 || second->happensAt == 0) return INVALID_HANDLE;
        if (std::max(first->happensAt, second->happensAt) > now()) return NOT_READY;
        *millis = static_cast<float>((second->happensAt - first->happensAt) / 1e6);
        return 0;
    });
}

}  // namespace

GPUSIM_API int cuStreamCreate(Stream** stream, unsigned nonBlocking) {
    return GPUSIM_CALL(cuStreamCreate, kContext).run([&](Call& call) {
        *stream = new Stream{call.context, newId(), nonBlocking == 0};
        return 0;
    });
}

GPUSIM_API int cuStreamDestroy_v2(Stream* stream) {
    return GPUSIM_CALL(cuStreamDestroy_v2, kContext).run([&](Call& call) -> int {
        if (&call.stream(stream) != stream) return INVALID_HANDLE;
        ResourceArguments resource{stream->context, stream, nullptr};
        std::unique_lock lock(machine().mutex);
        if (stream->capture != nullptr) {
            stream->context->captures--;
            machine().globalCaptures -= stream->capturesGlobally;
        }
        lock.unlock();
        subscriber::notify(CB_DOMAIN_RESOURCE, CBID_RESOURCE_STREAM_DESTROY_STARTING, &resource);
        delete stream->capture;
        delete stream;
        return 0;
    });
}

GPUSIM_API int cuStreamSynchronize(Stream* handle) {
    return GPUSIM_CALL(cuStreamSynchronize, kContext).run([&](Call& call) {
        Stream& stream = call.stream(handle);
        if (stream.capture != nullptr) violation("a stream was synchronised while it was capturing");
        call.await(readyTime(stream), SYNCHRONIZATION_TYPE_STREAM_SYNCHRONIZE, stream.id);
        return 0;
    });
}

GPUSIM_API int cuStreamQuery(Stream* handle) {
    return GPUSIM_CALL(cuStreamQuery, kContext).run([&](Call& call) -> int {
        call.await(0, SYNCHRONIZATION_TYPE_STREAM_SYNCHRONIZE, call.stream(handle).id);
        return readyTime(call.stream(handle)) <= now() ? 0 : NOT_READY;
    });
}

GPUSIM_API int cuStreamWaitEvent(Stream* handle, Event* event, unsigned) {
    void* arguments[] = {handle, event};
    return GPUSIM_CALL(cuStreamWaitEvent, kContext, arguments).run([&](Call& call) {
        Stream& stream = call.stream(handle);
        call.await(0, SYNCHRONIZATION_TYPE_STREAM_WAIT_EVENT, stream.id, event->id);
        std::lock_guard lock(machine().mutex);
        stream.readyAt = std::max(stream.readyAt, event->happensAt.load());
        return 0;
    });
}

GPUSIM_API int cuEventCreate(Event** event, unsigned) {
    return GPUSIM_CALL(cuEventCreate, kContext).run([&](Call&) {
        *event = new Event{newId()};
        return 0;
    });
}

GPUSIM_API int cuEventDestroy_v2(Event* event) {
    return GPUSIM_CALL(cuEventDestroy_v2, kContext).run([&](Call&) {
        delete event;
        return 0;
    });
}

GPUSIM_API int cuEventRecord(Event* event, Stream* stream) {
    void* arguments[] = {event, stream};
    return GPUSIM_CALL(cuEventRecord, kContext, arguments).run([&](Call& call) {
        event->happensAt = std::max(now(), readyTime(call.stream(stream)));
        return 0;
    });
}

GPUSIM_API int cuEventSynchronize(Event* event) {
    return GPUSIM_CALL(cuEventSynchronize, kInit, &event).run([&](Call& call) {
        call.await(event->happensAt, SYNCHRONIZATION_TYPE_EVENT_SYNCHRONIZE, kNoId, event->id);
        return 0;
    });
}

GPUSIM_API int cuEventQuery(Event* event) {
    return GPUSIM_CALL(cuEventQuery, kInit).run([&](Call& call) -> int {
        call.await(0, SYNCHRONIZATION_TYPE_EVENT_SYNCHRONIZE, kNoId, event->id);
        return event->happensAt <= now() ? 0 : NOT_READY;
    });
}

GPUSIM_API int cuEventElapsedTime(float* millis, Event* first, Event* second) {
    return elapsed(GPUSIM_CALL(cuEventElapsedTime, kInit), millis, first, second);
}

GPUSIM_API int cuEventElapsedTime_v2(float* millis, Event* first, Event* second) {
    return elapsed(GPUSIM_CALL(cuEventElapsedTime_v2, kInit), millis, first, second);
}

}  // namespace gpusim
