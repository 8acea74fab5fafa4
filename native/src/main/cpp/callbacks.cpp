#include "callbacks.h"

#include <atomic>
#include <cstdio>
#include <mutex>

#include "allocation_counts.h"
#include "buffer_pool.h"
#include "contexts.h"
#include "counter_session.h"
#include "cuda_events.h"
#include "java_stacks.h"
#include "libraries.h"

namespace warpgauge {

namespace {

Subscriber subscriber;
std::atomic<Role> roles[kCallbackIdLimit];
std::mutex fatalMutex;
char fatalText[512];

void recordFatal(int status, const char* message) {
    std::lock_guard lock(fatalMutex);
    std::snprintf(fatalText, sizeof fatalText, "%s (error %d)", message != nullptr ? message : "no message", status);
}

// For functions whose leading arguments are handles or addresses.
void* argument(const CallbackData& call, int index) {
    return call.functionParams != nullptr ? static_cast<void* const*>(call.functionParams)[index] : nullptr;
}

int resultOf(const CallbackData& call) { return *static_cast<const int*>(call.functionReturnValue); }

void countAllocation(Role role, const CallbackData& call) {
    // Programs free a null pointer to start the runtime.
    if (resultOf(call) != 0 || (role == Role::kFree && argument(call, 0) == nullptr)) return;
    std::optional<Contexts::Identity> context = Contexts::instance().identify(call.context);
    if (AllocationCounts* counts = context ? allocationCounts(context->device) : nullptr)
        (role == Role::kFree ? counts->frees : counts->allocations)++;
}

void takeNotes(Role role, const CallbackData& call) {
    if (role == Role::kEventRecord || role == Role::kEventRecordPerThread) {
        cuda_events::recorded(argument(call, 0), call.context, argument(call, 1), role == Role::kEventRecordPerThread,
                              call.correlationId);
    } else if (role == Role::kStreamWait || role == Role::kEventSynchronize) {
        cuda_events::awaited(argument(call, role == Role::kStreamWait ? 1 : 0), call.correlationId);
    }
    if (role == Role::kLaunch || role == Role::kWork || role == Role::kSynchronize || role == Role::kEventSynchronize ||
        role == Role::kAllocate || role == Role::kFree)
        java_stacks::note(call.correlationId);
}

void onDriverCall(Role role, const CallbackData& call) {
    Contexts& contexts = Contexts::instance();
    bool entering = call.callbackSite == kApiEnter;
    if (HarnessScope::isActive()) return;
    if (entering) takeNotes(role, call);
    if ((role == Role::kWork || role == Role::kLaunch) && entering) {
        contexts.used(call.context);
        if (role == Role::kLaunch) CounterSession::instance().launching(call.context);
    } else if ((role == Role::kAllocate || role == Role::kFree) && !entering) {
        countAllocation(role, call);
    } else if (role == Role::kRelease && entering) {
        contexts.releaseBeginning();
        CounterSession::instance().releasing();
    } else if (role == Role::kRelease) {
        contexts.releaseEnded();
    } else if (role == Role::kBeginCapture && entering) {
        contexts.captureBeginning(call.context, argument(call, 0));
    } else if (role == Role::kBeginCapture && resultOf(call) != 0) {
        contexts.captureEnded(call.context, argument(call, 0));
    } else if (role == Role::kEndCapture && !entering && resultOf(call) != kCaptureUnmatched &&
               resultOf(call) != kCaptureWrongThread) {
        contexts.captureEnded(call.context, argument(call, 0));
    }
}

void onResource(uint32_t id, const ResourceData& resource) {
    Contexts& contexts = Contexts::instance();
    if (id == kContextCreated) contexts.created(resource.context);
    if (id == kContextDestroyStarting) {
        contexts.destroying(resource.context);
        CounterSession::instance().destroying(resource.context);
    }
    if (id == kStreamDestroyStarting) contexts.captureEnded(resource.context, resource.resourceHandle);
}

// An exception must not unwind into CUPTI. Only running out of memory can throw here.
template <typename Action>
void guarded(Action action) noexcept {
    try {
        action();
    } catch (...) {
        recordFatal(0, "the collector ran out of memory");
    }
}

void onCallback(void*, uint32_t domain, uint32_t id, const void* data) {
    if (data == nullptr) return;
    guarded([&] {
        if (domain == kDriverDomain && id < kCallbackIdLimit) {
            onDriverCall(roles[id].load(std::memory_order_relaxed), *static_cast<const CallbackData*>(data));
        } else if (domain == kResourceDomain) {
            onResource(id, *static_cast<const ResourceData*>(data));
        } else if (domain == kStateDomain && id == kFatalError) {
            const auto* state = static_cast<const StateData*>(data);
            recordFatal(state->result, state->message);
        }
    });
}

void onBufferRequested(uint8_t** bytes, size_t* size, size_t* mostRecords) {
    *bytes = nullptr;
    guarded([&] { *bytes = BufferPool::instance().request(); });
    *size = *bytes != nullptr ? BufferPool::kBufferBytes : 0;
    *mostRecords = 0;
}

void onBufferCompleted(Context, uint32_t, uint8_t* bytes, size_t, size_t validBytes) {
    guarded([&] { BufferPool::instance().complete(bytes, validBytes); });
}

}  // namespace

int subscribe(std::string& otherSubscriber) {
    if (cupti.cuptiSubscribe_v2 == nullptr) return cupti.cuptiSubscribe(&subscriber, onCallback, nullptr);
    // CUPTI may keep these. The zeroed tail is for versions whose struct has grown.
    static char other[256];
    static struct {
        SubscriberParams params{sizeof(SubscriberParams), "Warpgauge", other, sizeof other - 1};
        char tail[64]{};
    } request;
    int status = cupti.cuptiSubscribe_v2(&subscriber, onCallback, nullptr, &request.params);
    otherSubscriber = other;
    // The second version only adds a name to one error, so a CUPTI that rejects its struct is asked the old way.
    if (status == kInvalidParameter || status == kParameterTooSmall) {
        return cupti.cuptiSubscribe(&subscriber, onCallback, nullptr);
    }
    return status;
}

int unsubscribe() { return cupti.cuptiUnsubscribe(subscriber); }

int watchContexts() {
    for (uint32_t id : {kContextDestroyStarting, kStreamDestroyStarting, kContextCreated}) {
        if (int status = cupti.cuptiEnableCallback(1, subscriber, kResourceDomain, id)) return status;
    }
    return 0;
}

int watchFatalErrors() { return cupti.cuptiEnableCallback(1, subscriber, kStateDomain, kFatalError); }

int watchDriverFunction(uint32_t id, Role role) {
    if (id < kCallbackIdLimit) roles[id] = role;
    return cupti.cuptiEnableCallback(1, subscriber, kDriverDomain, id);
}

int registerBuffers() {
    // If the promise isn't accepted, CUPTI merely zeroes the buffers again.
    uint8_t zeroed = 1;
    size_t size = sizeof zeroed;
    cupti.cuptiActivitySetAttribute(kZeroedBufferAttribute, &size, &zeroed);
    return cupti.cuptiActivityRegisterCallbacks(onBufferRequested, onBufferCompleted);
}

std::string fatalError() {
    std::lock_guard lock(fatalMutex);
    return fatalText;
}

}  // namespace warpgauge
