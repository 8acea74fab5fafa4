#include "callbacks.h"

#include <atomic>
#include <cstdio>
#include <mutex>

#include "allocation_counts.h"
#include "blind_spots.h"
#include "buffer_pool.h"
#include "call_ids.h"
#include "contexts.h"
#include "counter_session.h"
#include "cuda_events.h"
#include "edge.h"
#include "java_stacks.h"
#include "libraries.h"

namespace warpgauge {

namespace {

Subscriber subscriber;
std::atomic<Role> roles[kCallbackIdLimit];
std::mutex fatalMutex;
char fatalText[512];
// Whether a capture was open when this thread's present call began.
thread_local bool mayBeCaptured = false;

void recordFatal(int status, const char* message) {
    std::lock_guard lock(fatalMutex);
    std::snprintf(fatalText, sizeof fatalText, "%s (error %d)", message != nullptr ? message : "no message", status);
}

// For functions whose leading arguments are handles or addresses.
void* argument(const CallbackData& call, int index) {
    return call.functionParams != nullptr ? static_cast<void* const*>(call.functionParams)[index] : nullptr;
}

// For an argument through which the function returns a handle or an address.
void* returned(const CallbackData& call, int index) {
    void* place = argument(call, index);
    return place != nullptr ? *static_cast<void**>(place) : nullptr;
}

int resultOf(const CallbackData& call) { return *static_cast<const int*>(call.functionReturnValue); }

void countAllocation(Role role, const CallbackData& call) {
    // Programs free a null pointer to start the runtime.
    if (role == Role::kFree && argument(call, 0) == nullptr) return;
    std::optional<Contexts::Identity> context = Contexts::instance().identify(call.context);
    if (AllocationCounts* counts = context ? allocationCounts(context->device) : nullptr)
        (role == Role::kFree ? counts->frees : counts->allocations)++;
}

bool givesWork(Role role) { return role == Role::kLaunch || role == Role::kGraphLaunch || role == Role::kWork; }

bool changesMemory(Role role) {
    return role == Role::kAllocate || role == Role::kAllocateManaged || role == Role::kFree;
}

void takeNotes(Role role, const CallbackData& call) {
    if (role == Role::kEventRecord || role == Role::kEventRecordPerThread) {
        cuda_events::recorded(argument(call, 0), call.context, argument(call, 1), role == Role::kEventRecordPerThread,
                              call.correlationId);
    } else if (role == Role::kStreamWait || role == Role::kEventSynchronize) {
        cuda_events::awaited(argument(call, role == Role::kStreamWait ? 1 : 0), call.correlationId);
    }
    if (givesWork(role) || changesMemory(role) || role == Role::kSynchronize || role == Role::kEventSynchronize)
        java_stacks::note(call.correlationId);
}

void onEntry(Role role, const CallbackData& call) {
    Contexts& contexts = Contexts::instance();
    takeNotes(role, call);
    if (givesWork(role)) {
        edge::admitWork();
        contexts.used(call.context);
        if (role != Role::kWork) CounterSession::instance().launching(call.context);
    } else if (role == Role::kCreateGreen) {
        contexts.greenBeginning();
    } else if (role == Role::kRelease || role == Role::kDestroyGreen) {
        contexts.releaseBeginning();
        CounterSession::instance().releasing();
    } else if (role == Role::kBeginCapture) {
        contexts.captureBeginning(call.context, argument(call, 0));
    }
    mayBeCaptured = contexts.anyCapture();
}

// The flags are the third argument, or the first field of what that points to.
bool launchesFromDevice(Role role, const CallbackData& call) {
    if (role == Role::kInstantiate) return false;
    void* flags = role == Role::kInstantiateWithFlags ? argument(call, 2) : returned(call, 2);
    return (reinterpret_cast<uintptr_t>(flags) & kDeviceLaunchFlag) != 0;
}

void onSuccess(Role role, const CallbackData& call) {
    bool ran = !mayBeCaptured && !Contexts::instance().anyCapture();
    if (role == Role::kLaunch && ran) CallIds::launches().add(call.correlationId);
    // A stream-ordered allocation of no bytes succeeds, and gives a null pointer.
    if (role == Role::kAllocate && ran && returned(call, 0) != nullptr) CallIds::allocations().add(call.correlationId);
    if (changesMemory(role)) countAllocation(role, call);
    if (role == Role::kAllocateManaged) blind_spots::managedAllocated(returned(call, 0), call.context);
    if (role == Role::kFree) blind_spots::freed(argument(call, 0));
    if (role == Role::kPrefetch) blind_spots::prefetched();
    if (role == Role::kAddCondition) blind_spots::conditionAdded(argument(call, 1));
    if (role == Role::kInstantiate || role == Role::kInstantiateWithFlags || role == Role::kInstantiateWithParams)
        blind_spots::instantiated(returned(call, 0), argument(call, 1), launchesFromDevice(role, call));
    if (role == Role::kDestroyExecutable) blind_spots::executableDestroyed(argument(call, 0));
    if (role == Role::kConvertGreen) Contexts::instance().greenConverted(returned(call, 0), argument(call, 1));
    if (role == Role::kDestroyGreen) Contexts::instance().greenDestroyed(argument(call, 0));
    if (role == Role::kDestroyGraph) blind_spots::graphDestroyed(argument(call, 0));
    if (role == Role::kGraphLaunch) blind_spots::graphLaunched(argument(call, 0));
}

void onExit(Role role, const CallbackData& call) {
    int result = resultOf(call);
    if (result == 0) onSuccess(role, call);
    if (role == Role::kCreateGreen) Contexts::instance().greenEnded(result == 0 ? returned(call, 0) : nullptr);
    if (role == Role::kRelease || role == Role::kDestroyGreen) Contexts::instance().releaseEnded();
    if ((role == Role::kBeginCapture && result != 0) ||
        (role == Role::kEndCapture && result != kCaptureUnmatched && result != kCaptureWrongThread))
        Contexts::instance().captureEnded(call.context, argument(call, 0));
}

void onDriverCall(Role role, const CallbackData& call) {
    bool entering = call.callbackSite == kApiEnter;
    if (!HarnessScope::isActive()) {
        (entering ? onEntry : onExit)(role, call);
    } else if (entering) {
        HarnessScope::lastCall = call.correlationId;
        CallIds::own().add(call.correlationId);
    }
}

void onResource(uint32_t id, const ResourceData& resource) {
    Contexts& contexts = Contexts::instance();
    if (id == kContextCreated) contexts.created(resource.context);
    if (id == kContextDestroyStarting) {
        contexts.destroying(resource.context);
        blind_spots::destroying(resource.context);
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

void setSwitch(int attribute, bool on) {
    uint8_t value = on;
    size_t size = sizeof value;
    cupti.cuptiActivitySetAttribute(attribute, &size, &value);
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
    setSwitch(kZeroedBufferAttribute, true);
    // With a buffer for each thread, a flush beside a busy thread crashes. A CUPTI that refuses this has none.
    setSwitch(kPerThreadBufferAttribute, false);
    return cupti.cuptiActivityRegisterCallbacks(onBufferRequested, onBufferCompleted);
}

std::string fatalError() {
    std::lock_guard lock(fatalMutex);
    return fatalText;
}

}  // namespace warpgauge
