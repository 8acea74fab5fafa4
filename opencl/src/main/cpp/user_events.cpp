#include "user_events.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "records.h"
#include "routes.h"

namespace warpgauge::opencl::user_events {
namespace {

std::mutex mutex;
uint64_t lastId = 0;
std::atomic<bool> anyUnset{false};
auto& unset = *new std::set<uint64_t>();
// A user event is its own gate.
auto& ofEvents = *new std::map<Event, Gates>();
auto& ofQueues = *new std::map<int64_t, Gates>();

bool hasUnset(const Gates& gates) {
    return std::any_of(gates.begin(), gates.end(), [](uint64_t gate) { return unset.count(gate) > 0; });
}

template <typename Key>
void inherit(const std::map<Key, Gates>& known, Key key, Gates& gates) {
    auto found = known.find(key);
    if (found == known.end()) return;
    for (uint64_t gate : found->second) {
        if (unset.count(gate) > 0 && std::find(gates.begin(), gates.end(), gate) == gates.end()) gates.push_back(gate);
    }
}

template <typename Key>
void keep(std::map<Key, Gates>& known, Key key, const Gates& gates) {
    if (gates.empty()) {
        known.erase(key);
    } else {
        known[key] = gates;
    }
}

Event create(const Runtime& cl, Context context, Status* status) {
    Event event = cl(clCreateUserEvent, context, status);
    if (event != nullptr)
        records::safely([&] {
            std::lock_guard lock(mutex);
            ofEvents[event] = {++lastId};
            unset.insert(lastId);
            anyUnset = true;
        });
    return event;
}

Status setStatus(const Runtime& cl, Event event, Status given) {
    uint64_t id = 0;
    {
        // Once it is set, another thread may release it and get its address again.
        std::lock_guard lock(mutex);
        auto found = ofEvents.find(event);
        if (found != ofEvents.end()) id = found->second.front();
    }
    Status status = cl(clSetUserEventStatus, event, given);
    std::lock_guard lock(mutex);
    if (status == 0 && unset.erase(id) > 0 && unset.empty()) {
        anyUnset = false;
        ofEvents.clear();
        ofQueues.clear();
    }
    return status;
}

}  // namespace

void addHooks() {
    routes::intercept(clCreateUserEvent, create);
    routes::intercept(clSetUserEventStatus, setStatus);
}

Gates enqueued(int64_t queue, Uint waitCount, const Event* waits, Event event) {
    Gates gates;
    if (!anyUnset) return gates;
    std::lock_guard lock(mutex);
    // On an out-of-order queue this is too many, which only shortens the wait for a command that runs for seconds.
    inherit(ofQueues, queue, gates);
    for (Uint i = 0; waits != nullptr && i < waitCount; i++) inherit(ofEvents, waits[i], gates);
    keep(ofQueues, queue, gates);
    if (event != nullptr) keep(ofEvents, event, gates);
    return gates;
}

bool isAnyUnset(const Gates& gates) {
    if (gates.empty()) return false;
    std::lock_guard lock(mutex);
    return hasUnset(gates);
}

}  // namespace warpgauge::opencl::user_events
