// The driver: contexts.
#include <algorithm>

#include "driver/api.h"
#include "engine/subscriber.h"

namespace gpusim {

namespace {

bool exists(int device) { return device >= 0 && static_cast<size_t>(device) < machine().devices.size(); }

// Held while a primary context comes or goes. The machine's own lock can't be, since callbacks run then.
std::mutex primaries;

thread_local int captureMode = 0;

Context* create(int device) {
    auto* context = new Context();
    {
        std::lock_guard lock(machine().mutex);
        context->id = machine().nextId++;
        context->device = device;
        machine().devices[device].contexts++;
        context->defaultStream.context = context;
        context->defaultStream.id = machine().nextId++;
    }
    ResourceArguments resource{context, nullptr, nullptr};
    subscriber::notify(CB_DOMAIN_RESOURCE, CBID_RESOURCE_CONTEXT_CREATED, &resource);
    return context;
}

void destroy(Context* context) {
    if (context->destroyed) violation("a context was destroyed twice");
    std::unique_lock lock(machine().mutex);
    if (context->synchronizers > 0) violation("a context was destroyed while another thread synchronised it");
    context->dying = true;
    lock.unlock();
    ResourceArguments resource{context, nullptr, nullptr};
    subscriber::notify(CB_DOMAIN_RESOURCE, CBID_RESOURCE_CONTEXT_DESTROY_STARTING, &resource);
    lock.lock();
    context->destroyed = true;
    machine().devices[context->device].contexts--;
    auto& allocations = machine().allocations;
    for (auto allocation = allocations.begin(); allocation != allocations.end();) {
        bool gone = allocation->second.context == context && allocation->second.memoryKind == MEMORY_KIND_DEVICE &&
                    !allocation->second.isMapping;
        if (gone) machine().devices[context->device].usedBytes -= allocation->second.bytes;
        allocation = gone ? allocations.erase(allocation) : std::next(allocation);
    }
    int64_t readyAt = context->readyAt;
    lock.unlock();
    sleepUntil(readyAt);
}

int createAndPush(Call call, Context** context, int device) {
    return call.run([&](Call&) -> int {
        if (!exists(device)) return INVALID_DEVICE;
        contextStack().push_back(*context = create(device));
        return 0;
    });
}

template <typename Body>
int aboutPrimary(Call call, int device, Body body) {
    return call.run([&](Call&) -> int {
        if (!exists(device)) return INVALID_DEVICE;
        std::lock_guard lock(primaries);
        return body(machine().devices[device]);
    });
}

void requireLive(Context* context) {
    std::lock_guard lock(machine().mutex);
    if (context->dying) violation("a destroyed context was made current");
    if (context->primary != nullptr && context->user != nullptr && context->user != &captureMode)
        violation("a green context was made current on a second thread");
    context->user = &captureMode;
}

}  // namespace

GPUSIM_API int cuDevicePrimaryCtxRetain(Context** context, int ordinal) {
    return aboutPrimary(GPUSIM_CALL(cuDevicePrimaryCtxRetain, kInit), ordinal, [&](Device& device) {
        if (device.primary == nullptr) device.primary = create(ordinal);
        device.primaryUsers++;
        *context = device.primary;
        return 0;
    });
}

GPUSIM_API int cuDevicePrimaryCtxRelease_v2(int ordinal) {
    return aboutPrimary(GPUSIM_CALL(cuDevicePrimaryCtxRelease_v2, kInit), ordinal, [](Device& device) -> int {
        if (device.primaryUsers == 0) return INVALID_CONTEXT;
        if (--device.primaryUsers == 0 && device.primary != nullptr) destroy(std::exchange(device.primary, nullptr));
        return 0;
    });
}

GPUSIM_API int cuDevicePrimaryCtxReset_v2(int ordinal) {
    return aboutPrimary(GPUSIM_CALL(cuDevicePrimaryCtxReset_v2, kInit), ordinal, [](Device& device) {
        if (device.primary != nullptr) destroy(std::exchange(device.primary, nullptr));
        return 0;
    });
}

GPUSIM_API int cuDevicePrimaryCtxGetState(int ordinal, unsigned* flags, int* active) {
    return aboutPrimary(GPUSIM_CALL(cuDevicePrimaryCtxGetState, kInit), ordinal, [&](Device& device) {
        *flags = 0;
        *active = device.primary != nullptr;
        return 0;
    });
}

GPUSIM_API int cuCtxCreate_v2(Context** context, unsigned, int device) {
    return createAndPush(GPUSIM_CALL(cuCtxCreate_v2, kInit), context, device);
}

GPUSIM_API int cuCtxCreate_v4(Context** context, void*, unsigned, int device) {
    return createAndPush(GPUSIM_CALL(cuCtxCreate_v4, kInit), context, device);
}

GPUSIM_API int cuCtxDestroy_v2(Context* context) {
    return GPUSIM_CALL(cuCtxDestroy_v2, kInit).run([&](Call&) -> int {
        if (context == nullptr) return INVALID_VALUE;
        destroy(context);
        if (currentContext() == context) contextStack().pop_back();
        return 0;
    });
}

GPUSIM_API int cuCtxPushCurrent_v2(Context* context) {
    return GPUSIM_CALL(cuCtxPushCurrent_v2, kInit).run([&](Call&) -> int {
        if (context == nullptr) return INVALID_VALUE;
        requireLive(context);
        contextStack().push_back(context);
        return 0;
    });
}

GPUSIM_API int cuCtxPopCurrent_v2(Context** context) {
    return GPUSIM_CALL(cuCtxPopCurrent_v2, kInit).run([&](Call& call) -> int {
        if (call.context == nullptr) return INVALID_CONTEXT;
        if (context != nullptr) *context = call.context;
        contextStack().pop_back();
        return 0;
    });
}

GPUSIM_API int cuCtxSetCurrent(Context* context) {
    return GPUSIM_CALL(cuCtxSetCurrent, kInit).run([&](Call&) {
        if (!contextStack().empty()) contextStack().pop_back();
        if (context != nullptr) {
            requireLive(context);
            contextStack().push_back(context);
        }
        return 0;
    });
}

GPUSIM_API int cuCtxGetCurrent(Context** context) {
    return GPUSIM_CALL(cuCtxGetCurrent, kInit).run([&](Call& call) {
        *context = call.context;
        return 0;
    });
}

GPUSIM_API int cuCtxGetDevice(int* device) {
    return GPUSIM_CALL(cuCtxGetDevice, kContext).run([&](Call& call) {
        *device = call.context->device;
        return 0;
    });
}

GPUSIM_API int cuThreadExchangeStreamCaptureMode(int* mode) {
    return GPUSIM_CALL(cuThreadExchangeStreamCaptureMode, kInit).run([&](Call&) {
        std::swap(*mode, captureMode);
        return 0;
    });
}

GPUSIM_API int cuDeviceGetDevResource(int, void*, int) {
    return GPUSIM_CALL(cuDeviceGetDevResource, kInit).run([](Call&) { return 0; });
}

GPUSIM_API int cuDevResourceGenerateDesc(void** description, void* resources, unsigned) {
    return GPUSIM_CALL(cuDevResourceGenerateDesc, kInit).run([&](Call&) {
        *description = resources;
        return 0;
    });
}

// NVIDIA doesn't say whether the subscriber hears of a green context. Here it hears of its creation, and not of its
// end.
GPUSIM_API int cuGreenCtxCreate(Context** green, void*, int device, unsigned) {
    return aboutPrimary(GPUSIM_CALL(cuGreenCtxCreate, kInit, &green), device, [&](Device& own) {
        if (own.primary == nullptr) own.primary = create(device);
        own.primaryUsers++;
        *green = create(device);
        std::lock_guard lock(machine().mutex);
        (*green)->primary = own.primary;
        return 0;
    });
}

GPUSIM_API int cuCtxFromGreenCtx(Context** context, Context* green) {
    void* arguments[] = {context, green};
    return GPUSIM_CALL(cuCtxFromGreenCtx, kInit, arguments).run([&](Call&) {
        *context = green;
        return 0;
    });
}

GPUSIM_API int cuGreenCtxDestroy(Context* green) {
    return aboutPrimary(GPUSIM_CALL(cuGreenCtxDestroy, kInit, &green), green->device, [&](Device& own) {
        {
            std::lock_guard lock(machine().mutex);
            green->dying = green->destroyed = true;
            own.contexts--;
        }
        if (--own.primaryUsers == 0 && own.primary != nullptr) destroy(std::exchange(own.primary, nullptr));
        return 0;
    });
}

GPUSIM_API int cuCtxSynchronize() {
    return GPUSIM_CALL(cuCtxSynchronize, kContext).run([](Call& call) {
        std::unique_lock lock(machine().mutex);
        if (call.context->captures > 0) violation("a context was synchronised while one of its streams was capturing");
        if (machine().globalCaptures > 0 && captureMode == 0)
            violation("a context was synchronised during a capture in global mode, by a thread that had not opted out");
        int64_t readyAt = call.context->readyAt;
        call.context->synchronizers++;
        lock.unlock();
        call.await(readyAt, SYNCHRONIZATION_TYPE_CONTEXT_SYNCHRONIZE, kNoId);
        lock.lock();
        call.context->synchronizers--;
        return 0;
    });
}

}  // namespace gpusim
