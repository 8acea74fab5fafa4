#include "subscriber.h"

#include <atomic>
#include <map>
#include <mutex>
#include <set>

#include "activity.h"
#include "base.h"
#include "callback_ids.h"

namespace gpusim::subscriber {

namespace {

constexpr uint32_t kDomains = 8;
constexpr uint32_t kIds = 1024;

std::atomic<Callback> client{nullptr};
void* clientData = nullptr;
std::atomic<bool> enabled[kDomains][kIds];
std::atomic<bool> failed{false};
thread_local int callbackDepth = 0;

struct Names {
    std::mutex mutex;
    std::set<std::string> texts;
    std::map<std::pair<uint32_t, uint32_t>, const char*> functions{
#define DRIVER_NAME(name, id) {{CB_DOMAIN_DRIVER_API, id}, #name},
#define RUNTIME_NAME(name, id) {{CB_DOMAIN_RUNTIME_API, id}, #name},
        GPUSIM_DRIVER_CALLBACKS(DRIVER_NAME) GPUSIM_RUNTIME_CALLBACKS(RUNTIME_NAME)};
};

Names& names() {
    static Names* only = new Names();
    return *only;
}

}  // namespace

bool subscribe(Callback callback, void* userData) {
    if (client != nullptr) return false;
    clientData = userData;
    client = callback;
    return true;
}

void unsubscribe() { client = nullptr; }

bool isSubscribed() { return client != nullptr; }

void enable(uint32_t domain, uint32_t id, bool on) {
    if (domain < kDomains && id < kIds) enabled[domain][id] = on;
}

void notify(uint32_t domain, uint32_t id, const void* data) {
    Callback callback = client;
    if (callback == nullptr || !enabled[domain][id] || knob("muteCallbacks") != 0) return;
    callbackDepth++;
    callback(clientData, domain, id, data);
    callbackDepth--;
}

bool isInCallback() { return callbackDepth > 0; }

const char* functionName(uint32_t domain, uint32_t id) {
    std::lock_guard lock(names().mutex);
    auto found = names().functions.find({domain, id});
    return found == names().functions.end() ? nullptr : found->second;
}

void nameFunction(uint32_t domain, uint32_t id, const std::string& name) {
    const char* lasting = intern(name);
    std::lock_guard lock(names().mutex);
    names().functions.emplace(std::pair(domain, id), lasting);
}

void failFatally() {
    StateArguments arguments{999, "simulated fatal error"};
    notify(CB_DOMAIN_STATE, CBID_STATE_FATAL_ERROR, &arguments);
    failed = true;
    client = nullptr;
    for (uint32_t kind = 0; kind < 64; kind++) activity::setEnabled(kind, false);
}

bool hasFailedFatally() { return failed; }

const char* intern(const std::string& text) {
    std::lock_guard lock(names().mutex);
    return names().texts.insert(text).first->c_str();
}

}  // namespace gpusim::subscriber
