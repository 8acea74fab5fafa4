#include "queues.h"

#include <cstring>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

#include "in_flight.h"
#include "loaders.h"
#include "records.h"
#include "routes.h"
#include "signals.h"

namespace warpgauge::opencl::queues {
namespace {

using Properties = std::vector<Flags>;

struct State {
    Facts facts;
    const Runtime* cl = nullptr;
    // An entry outlives its queue, since the queue's events do.
    int64_t references = 1;

    bool needsFlush = false;
    bool isOnDevice = false;
    // Where profiling was forced on, the list that the client gave.
    std::optional<Properties> asked;
};

std::mutex mutex;
auto& states = *new std::unordered_map<Queue, State>();
std::atomic<int64_t> lastId{0};

State describe(const Runtime& cl, Queue queue) {
    auto flags = cl.ask<Flags>(clGetCommandQueueInfo, queue, kQueueProperties);
    auto device = cl.ask<Device>(clGetCommandQueueInfo, queue, kQueueDevice);
    State state;
    state.facts = {++lastId, device, loaders::indexOf(cl, device), (flags & kOutOfOrder) == 0};
    state.cl = &cl;
    state.isOnDevice = (flags & kOnDevice) != 0;
    return state;
}

Queue created(const Runtime& cl, Queue queue, std::optional<Properties> asked) noexcept {
    if (queue == nullptr) return queue;
    signals::beforeFirstKernel();
    routes::checkTableOf(cl, queue);
    records::safely([&] {
        State state = describe(cl, queue);
        state.asked = std::move(asked);
        std::lock_guard lock(mutex);
        states[queue] = std::move(state);
    });
    return queue;
}

Queue create(const Runtime& cl, Context context, Device device, Flags flags, Status* status) {
    if ((flags & kProfiling) == 0) {
        if (Queue queue = cl(clCreateCommandQueue, context, device, flags | kProfiling, status))
            return created(cl, queue, Properties());
    }
    return created(cl, cl(clCreateCommandQueue, context, device, flags, status), std::nullopt);
}

Queue createWithProperties(const Runtime& cl, Context context, Device device, const Flags* given, Status* status) {
    Properties asked;
    Properties forced;
    records::safely([&] {
        Flags flags = 0;
        Properties others;
        int flagLists = 0;
        for (const Flags* pair = given; pair != nullptr && pair[0] != 0; pair += 2) {
            asked.insert(asked.end(), pair, pair + 2);
            if (pair[0] == kQueueProperties) {
                flags = pair[1];
                flagLists++;
            } else {
                others.insert(others.end(), pair, pair + 2);
            }
        }
        if (given != nullptr) asked.push_back(0);
        others.insert(others.end(), {kQueueProperties, flags | kProfiling, 0});
        // Runtimes differ in what they make of a key that is given twice.
        if ((flags & (kProfiling | kOnDevice)) == 0 && flagLists < 2) forced = std::move(others);
    });
    if (!forced.empty()) {
        if (Queue queue = cl(clCreateCommandQueueWithProperties, context, device, forced.data(), status))
            return created(cl, queue, std::move(asked));
    }
    return created(cl, cl(clCreateCommandQueueWithProperties, context, device, given, status), std::nullopt);
}

void count(Queue queue, int change) {
    std::lock_guard lock(mutex);
    auto found = states.find(queue);
    if (found == states.end()) return;
    State& state = found->second;
    // How many references an adopted queue had is unknown, so any release may be its last.
    state.references =
        state.facts.isFromBeforeRecording && change < 0 ? 0 : state.references + (state.references > 0 ? change : 0);
}

// The action is given the list that the client asked for, if profiling was forced on that queue.
template <typename Action>
void ifForced(Queue queue, Action action) {
    std::lock_guard lock(mutex);
    auto found = states.find(queue);
    if (found == states.end()) return;
    auto& asked = found->second.asked;
    if (asked) action(*asked);
}

Status getInfo(const Runtime& cl, Queue queue, Uint what, size_t size, void* value, size_t* needed) {
    if (what == kQueueReferences) in_flight::letGoOfEnded();
    size_t length = 0;
    if (what == kQueuePropertiesArray && cl(clGetCommandQueueInfo, queue, what, 0, nullptr, &length) == 0) {
        std::optional<Status> status;
        ifForced(queue, [&](const Properties& asked) {
            length = asked.size() * sizeof(Flags);
            status = value != nullptr && size < length ? kInvalidValue : 0;
            if (status == 0 && value != nullptr && length > 0) std::memcpy(value, asked.data(), length);
            if (status == 0 && needed != nullptr) *needed = length;
        });
        if (status) return *status;
    }
    Status status = cl(clGetCommandQueueInfo, queue, what, size, value, needed);
    if (status == 0 && what == kQueueProperties && value != nullptr) {
        ifForced(queue, [&](const Properties&) { *static_cast<Flags*>(value) &= ~Flags{kProfiling}; });
    }
    return status;
}

Status getTimes(const Runtime& cl, Event event, Uint what, size_t size, void* value, size_t* needed) {
    bool isHidden = false;
    if (event != nullptr)
        ifForced(cl.ask<Queue>(clGetEventInfo, event, kEventQueue), [&](const Properties&) { isHidden = true; });
    return isHidden ? kProfilingNotAvailable : cl(clGetEventProfilingInfo, event, what, size, value, needed);
}

Status finish(const Runtime& cl, Queue queue) {
    Record record = records::begin(clFinish, Does::kFinish);
    Status status = cl(clFinish, queue);
    records::markReturn(record);
    if (status == 0)
        records::safely([&] {
            Facts facts = use(cl, queue);
            record.queue = facts.id;
            record.device = facts.deviceIndex;
            if (facts.isFromBeforeRecording) records::report(Trouble::kEarlyQueue);
        });
    records::add(record);
    in_flight::letGoOfReleased();
    return status;
}

template <typename Function>
void checkContextsOf(Function function) {
    routes::intercept(function, [function](const Runtime& cl, auto... arguments) {
        Context context = cl(function, arguments...);
        routes::checkTableOf(cl, context);
        return context;
    });
}

}  // namespace

void addHooks() {
    checkContextsOf(clCreateContext);
    checkContextsOf(clCreateContextFromType);
    routes::intercept(clCreateCommandQueue, create);
    routes::intercept(clCreateCommandQueueWithProperties, createWithProperties);
    routes::intercept(clGetCommandQueueInfo, getInfo);
    routes::intercept(clGetEventProfilingInfo, getTimes);
    routes::intercept(clRetainCommandQueue, [](const Runtime& cl, Queue queue) {
        count(queue, 1);
        return cl(clRetainCommandQueue, queue);
    });
    routes::intercept(clReleaseCommandQueue, [](const Runtime& cl, Queue queue) {
        in_flight::letGoOfEnded();
        count(queue, -1);
        return cl(clReleaseCommandQueue, queue);
    });
    records::declare(clFinish);
    routes::intercept(clFinish, finish);
}

Facts use(const Runtime& cl, Queue queue) {
    std::unique_lock lock(mutex);
    auto found = states.find(queue);
    if (found == states.end() || found->second.references == 0) {
        lock.unlock();
        signals::beforeFirstKernel();
        State adopted = describe(cl, queue);
        adopted.facts.isFromBeforeRecording = true;
        lock.lock();
        State& state = states[queue];
        if (state.cl == nullptr || state.references == 0) state = std::move(adopted);
        found = states.find(queue);
    }
    found->second.needsFlush = true;
    return found->second.facts;
}

void flushAll() {
    std::vector<std::pair<const Runtime*, Queue>> due;
    {
        std::lock_guard lock(mutex);
        due.reserve(states.size());
        // A release flushes by itself. The lock keeps the last one from coming before this retain.
        for (auto& [queue, state] : states) {
            if (state.references == 0) continue;
            if (state.isOnDevice) records::report(Trouble::kDeviceQueue);
            if (std::exchange(state.needsFlush, false) && (*state.cl)(clRetainCommandQueue, queue) == 0)
                due.emplace_back(state.cl, queue);
        }
    }
    for (auto [cl, queue] : due) {
        (*cl)(clFlush, queue);
        (*cl)(clReleaseCommandQueue, queue);
    }
}

}  // namespace warpgauge::opencl::queues
