// CUPTI, as 12.1 or 13.1 behaves.
#include <atomic>
#include <cstdio>

#include "engine/activity.h"
#include "engine/base.h"
#include "engine/machine.h"
#include "engine/subscriber.h"

namespace gpusim {

namespace {

// Each is CUPTI_ERROR_ and then its name.
enum class Refusal : int {
    INVALID_PARAMETER = 1,
    INVALID_CONTEXT = 3,
    MAX_LIMIT_REACHED = 12,
    NOT_COMPATIBLE = 14,
    NOT_INITIALIZED = 15,
    INVALID_STREAM = 20,
    INVALID_KIND = 21,
    MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED = 39,
    UNKNOWN = 999,
};

constexpr int code(Refusal refusal) { return static_cast<int>(refusal); }

constexpr uint32_t kCuda128 = 26;

std::atomic<bool> refused{false};

uint32_t apiVersion() { return knob("cuptiVersion", GPUSIM_CUDA_MAJOR == 12 ? 18 : 130101); }

int precheck(const char* function, bool needsSubscriber) {
    if (refused) violation(std::string(function) + " was called although another tool holds CUPTI");
    if (subscriber::hasFailedFatally()) return code(Refusal::NOT_INITIALIZED);
    if (needsSubscriber && !subscriber::isSubscribed())
        violation(std::string(function) + " was called before subscribing");
    return injectedFault(function);
}

int subscribe(void** handle, subscriber::Callback callback, void* userData) {
    if (int fault = precheck("cuptiSubscribe", false)) return fault;
    if (knob("cuda", 13) < GPUSIM_CUDA_MAJOR) return code(Refusal::NOT_INITIALIZED);
    refused = knob("otherSubscriber") != 0;
    if (refused || !subscriber::subscribe(callback, userData)) return code(Refusal::MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED);
    *handle = &refused;
    return 0;
}

}  // namespace

#define BEGIN(needsSubscriber) \
    if (int fault = precheck(__func__, needsSubscriber)) return fault

GPUSIM_API int cuptiGetVersion(uint32_t* version) {
    BEGIN(false);
    *version = apiVersion();
    return 0;
}

GPUSIM_API int cuptiGetResultString(int result, const char** text) {
    BEGIN(false);
    *text = subscriber::intern("CUPTI_ERROR_SIMULATED_" + std::to_string(result));
    return 0;
}

GPUSIM_API int cuptiSubscribe(void** handle, subscriber::Callback callback, void* userData) {
    return subscribe(handle, callback, userData);
}

#if GPUSIM_CUDA_MAJOR >= 13
GPUSIM_API int cuptiSubscribe_v2(void** handle, subscriber::Callback callback, void* userData,
                                 SubscriberArguments* arguments) {
    if (int fault = injectedFault(__func__)) return fault;
    int status = subscribe(handle, callback, userData);
    if (status == code(Refusal::MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED) && arguments != nullptr) {
        std::snprintf(arguments->oldSubscriberName, arguments->oldSubscriberSize, "Simulated profiler");
    }
    return status;
}
#endif

GPUSIM_API int cuptiUnsubscribe(void*) {
    BEGIN(true);
    subscriber::unsubscribe();
    return 0;
}

GPUSIM_API int cuptiFinalize() { violation("cuptiFinalize was called"); }

GPUSIM_API int cuptiEnableCallback(uint32_t on, void*, uint32_t domain, uint32_t id) {
    BEGIN(true);
    if (domain == CB_DOMAIN_STATE && GPUSIM_CUDA_MAJOR == 12) return code(Refusal::INVALID_PARAMETER);
    subscriber::enable(domain, id, on != 0);
    return 0;
}

GPUSIM_API int cuptiGetCallbackName(uint32_t domain, uint32_t id, const char** name) {
    BEGIN(false);
    *name = subscriber::functionName(domain, id);
    return *name != nullptr ? 0 : code(Refusal::INVALID_PARAMETER);
}

GPUSIM_API int cuptiGetContextId(Context* context, uint32_t* id) {
    BEGIN(false);
    std::lock_guard lock(machine().mutex);
    if (context == nullptr || context->destroyed) return code(Refusal::INVALID_CONTEXT);
    *id = context->id;
    return 0;
}

GPUSIM_API int cuptiGetDeviceId(Context* context, uint32_t* device) {
    BEGIN(false);
    if (context == nullptr) return code(Refusal::INVALID_CONTEXT);
    *device = context->device;
    return 0;
}

GPUSIM_API int cuptiGetStreamIdEx(Context* context, Stream* stream, uint8_t, uint32_t* id) {
    BEGIN(false);
    bool isDefault = reinterpret_cast<uintptr_t>(stream) <= 2;
    if (isDefault && context == nullptr) return code(Refusal::INVALID_CONTEXT);
    if (!isDefault && context != nullptr && stream->context != context) return code(Refusal::INVALID_STREAM);
    *id = isDefault ? context->defaultStream.id : stream->id;
    return 0;
}

GPUSIM_API int cuptiGetTimestamp(uint64_t* nanos) {
    BEGIN(false);
    *nanos = stamp(now());
    return 0;
}

GPUSIM_API int cuptiSetThreadIdType(int type) {
    BEGIN(true);
    if (type == THREAD_ID_TYPE_SYSTEM) activity::useSystemThreadIds();
    return 0;
}

GPUSIM_API int cuptiActivitySetAttribute(int attribute, size_t* size, void* value) {
    BEGIN(true);
    if (*size != 1) return code(Refusal::INVALID_PARAMETER);
    bool on = *static_cast<uint8_t*>(value) != 0;
    if (attribute == ATTR_PER_THREAD_ACTIVITY_BUFFER && GPUSIM_CUDA_MAJOR >= 13) {
        activity::usePerThreadBuffers(on);
    } else if (attribute != ATTR_ZEROED_OUT_ACTIVITY_BUFFER) {
        return code(Refusal::INVALID_PARAMETER);
    } else if (on) {
        activity::promiseZeroedBuffers();
    }
    return 0;
}

GPUSIM_API int cuptiActivityRegisterCallbacks(activity::Request request, activity::Complete complete) {
    BEGIN(true);
    if (request == nullptr || complete == nullptr) return code(Refusal::INVALID_PARAMETER);
    activity::registerBuffers(request, complete, GPUSIM_CUDA_MAJOR);
    return 0;
}

GPUSIM_API int cuptiActivityEnable(int kind) {
    BEGIN(true);
    if (GPUSIM_CUDA_MAJOR >= 13 && knob("computeMajor", 9) < 8) return code(Refusal::NOT_COMPATIBLE);
    if (kind == KIND_KERNEL) violation("the kind KERNEL was enabled, which serialises kernels");
    if (kind == KIND_SYNCHRONIZATION && apiVersion() == kCuda128)
        violation("SYNCHRONIZATION was enabled on CUDA 12.8, where it makes streams wait for each other");
    if (kind == knob("refuseKind")) return code(Refusal::NOT_COMPATIBLE);
    if (recordBytes(kind, GPUSIM_CUDA_MAJOR) == 0) return code(Refusal::INVALID_KIND);
    activity::setEnabled(kind, true);
    return 0;
}

GPUSIM_API int cuptiActivityDisable(int kind) {
    BEGIN(true);
    if (kind == KIND_CONCURRENT_KERNEL) violation("CONCURRENT_KERNEL was disabled, which can deadlock");
    activity::setEnabled(kind, false);
    return 0;
}

// These came with 12.5. The check against NVIDIA's headers compares them with each version's that has them.
#if GPUSIM_CUDA_MAJOR >= 13 || defined(GPUSIM_CHECKED)
GPUSIM_API int cuptiActivityEnableDriverApi(uint32_t id, uint8_t on) {
    BEGIN(true);
    activity::setFunctionEnabled(KIND_DRIVER, id, on != 0);
    return 0;
}

GPUSIM_API int cuptiActivityEnableRuntimeApi(uint32_t id, uint8_t on) {
    BEGIN(true);
    activity::setFunctionEnabled(KIND_RUNTIME, id, on != 0);
    return 0;
}
#endif

GPUSIM_API int cuptiActivityFlushAll(uint32_t flags) {
    BEGIN(true);
    if (subscriber::isInCallback()) violation("buffers were flushed inside a callback");
    activity::flush((flags & FLAG_FLUSH_FORCED) != 0);
    return 0;
}

// Like the real one, this returns a last record that the buffer cuts short.
GPUSIM_API int cuptiActivityGetNextRecord(uint8_t* buffer, size_t validBytes, void** record) {
    BEGIN(false);
    auto sizeAt = [](const uint8_t* at) {
        uint32_t kind = 0;
        std::memcpy(&kind, at, sizeof kind);
        return recordBytes(kind, GPUSIM_CUDA_MAJOR);
    };
    auto* previous = static_cast<uint8_t*>(*record);
    uint8_t* next = previous == nullptr ? buffer : previous + sizeAt(previous);
    if (next >= buffer + validBytes) return code(Refusal::MAX_LIMIT_REACHED);
    if (sizeAt(next) == 0) return code(GPUSIM_CUDA_MAJOR == 12 ? Refusal::UNKNOWN : Refusal::INVALID_KIND);
    *record = next;
    return 0;
}

GPUSIM_API int cuptiActivityGetNumDroppedRecords(Context*, uint32_t, size_t* dropped) {
    BEGIN(true);
    *dropped = activity::takeDropped();
    return 0;
}

}  // namespace gpusim
