#include "call.h"

#include <unistd.h>

#include <atomic>

#include "activity.h"
#include "subscriber.h"

namespace gpusim {

namespace {

// The driver calls inside a runtime call share its id. They have callbacks, but no record of their own.
thread_local uint32_t runtimeCorrelation = 0;

}  // namespace

uint32_t newCorrelation() {
    static std::atomic<uint32_t> next{1};
    return next++;
}

Call::Call(uint32_t domain, uint32_t id, const char* name, Needs needs, const void* arguments)
    : context(currentContext()),
      correlation(runtimeCorrelation != 0 ? runtimeCorrelation : newCorrelation()),
      domain_(domain),
      id_(id),
      name_(name),
      needs_(needs),
      arguments_(arguments),
      start_(now()) {}

int Call::enter() {
    if (subscriber::isInCallback()) violation(std::string(name_) + " was called inside a CUPTI callback");
    if (domain_ == CB_DOMAIN_RUNTIME_API) runtimeCorrelation = correlation;
    notify(API_ENTER, nullptr);
    if (int fault = injectedFault(name_)) return fault;
    std::lock_guard lock(machine().mutex);
    if (needs_ != Needs::kNothing && !machine().initialized) return NOT_INITIALIZED;
    if (needs_ == Needs::kContext && context == nullptr) return INVALID_CONTEXT;
    if (needs_ == Needs::kContext && context->destroyed) violation(std::string(name_) + " used a destroyed context");
    return needs_ == Needs::kContext ? context->stickyError : 0;
}

int Call::leave(int status) {
    notify(API_EXIT, &status);
    uint32_t kind = domain_ == CB_DOMAIN_RUNTIME_API ? KIND_RUNTIME : KIND_DRIVER;
    if (kind == KIND_RUNTIME) runtimeCorrelation = 0;
    if (runtimeCorrelation == 0 && activity::isEnabled(kind)) {
        static const uint32_t process = getpid();
        activity::emit(ApiRecord{kind, id_, stamp(start_), stamp(now()), process, activity::threadId(), correlation,
                                 static_cast<uint32_t>(status)});
    }
    return status;
}

void Call::notify(uint32_t site, int* status) {
    uint64_t scratch = 0;
    uint32_t uid = context != nullptr ? context->id : 0;
    CallbackArguments data{site, name_, arguments_, status, nullptr, context, uid, &scratch, correlation};
    subscriber::notify(domain_, id_, &data);
}

Stream& Call::stream(Stream* handle) const {
    // 1 and 2 are the driver's handles for the legacy and per-thread default streams.
    if (reinterpret_cast<uintptr_t>(handle) <= 2) return context->defaultStream;
    if (handle->context->destroyed) violation(std::string(name_) + " used a stream of a destroyed context");
    return *handle;
}

void Call::await(int64_t until, uint32_t type, uint32_t streamId, uint32_t eventId) const {
    sleepUntil(until);
    activity::emit(SyncRecord{KIND_SYNCHRONIZATION, type, stamp(start_), stamp(now()), correlation,
                              context != nullptr ? context->id : kNoId, streamId, eventId});
}

}  // namespace gpusim
