// The one hook behind all clEnqueue functions. Each differs only in how it describes its work.
#pragma once

#include <tuple>

#include "in_flight.h"
#include "queues.h"
#include "records.h"
#include "routes.h"

namespace warpgauge::opencl::commands {

// A command that the runtime has accepted.
struct Accepted {
    const Runtime& cl;
    Record& record;
    Device device;
    // What a map returned.
    void* pointer;
};

namespace detail {

template <typename... Arguments>
constexpr size_t placeOfEvent() {
    constexpr std::array<bool, sizeof...(Arguments)> kIsEvent{std::is_same_v<Arguments, Event*>...};
    size_t place = 0;
    while (!kIsEvent[place]) place++;
    return place;
}

inline bool succeeded(Status status) { return status == 0; }
inline bool succeeded(void* mapped) { return mapped != nullptr; }
inline void* pointerOf(Status) { return nullptr; }
inline void* pointerOf(void* mapped) { return mapped; }

}  // namespace detail

// Records a function's commands. The description gets the command and the client's arguments after the queue, and says
// in the record what the call does and what work it is. A call that fails gave no work, and is recorded as a call
// alone.
template <int Index, typename Result, typename... Arguments, typename Describe>
void record(Slot<Index, Result(Queue, Arguments...)> function, Describe describe) {
    records::declare(function);
    routes::intercept(function, [=](const Runtime& cl, Queue queue, Arguments... given) {
        constexpr size_t kEvent = detail::placeOfEvent<Arguments...>();
        std::tuple arguments(given...);
        Event own = nullptr;
        Event*& event = std::get<kEvent>(arguments);
        if (event == nullptr) event = &own;

        Record record = records::begin(function, Does::kOther);
        Result result = std::apply([&](auto... each) { return cl(function, queue, each...); }, arguments);
        records::markReturn(record);
        if (!detail::succeeded(result)) {
            records::add(record);
            return result;
        }
        records::safely([&] {
            queues::Facts facts = queues::use(cl, queue);
            if (facts.isFromBeforeRecording) records::report(Trouble::kEarlyQueue);
            record.queue = facts.id;
            record.device = facts.deviceIndex;
            describe(Accepted{cl, record, facts.device, detail::pointerOf(result)}, given...);
            auto gates = user_events::enqueued(facts.id, std::get<kEvent - 2>(arguments),
                                               std::get<kEvent - 1>(arguments), *event);
            if (record.work == Work::kNone || *event == nullptr) {
                record.outcome = Outcome::kUnprofiled;
                records::add(record);
                if (own != nullptr) cl(clReleaseEvent, own);
                return;
            }
            if (own == nullptr) cl(clRetainEvent, *event);
            in_flight::add({record, &cl, *event, facts.isInOrder, std::move(gates)});
        });
        return result;
    });
}

}  // namespace warpgauge::opencl::commands
