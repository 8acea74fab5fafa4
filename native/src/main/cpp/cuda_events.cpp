#include "cuda_events.h"

#include <map>
#include <mutex>

#include "libraries.h"
#include "notes.h"

namespace warpgauge::cuda_events {
namespace {

// The driver reuses the handles of destroyed events, so only a program that leaks them comes near this.
constexpr size_t kMostEvents = 1 << 16;

// The handles up to this one stand for the legacy and per-thread default streams.
constexpr uintptr_t kLastDefaultStream = 2;

struct Record {
    uint32_t correlation;
    uint32_t stream;
};

std::mutex mutex;
auto& records = *new std::map<void*, Record>();

}  // namespace

void recorded(void* event, Context context, Stream stream, bool perThreadStream, uint32_t correlation) {
    uint32_t id = 0;
    // Only a default stream needs its context named. Any other would be refused if its context weren't the current one.
    bool isDefault = reinterpret_cast<uintptr_t>(stream) <= kLastDefaultStream;
    bool known = cupti.cuptiGetStreamIdEx(isDefault ? context : nullptr, stream, perThreadStream, &id) == 0;
    std::lock_guard lock(mutex);
    if (records.size() >= kMostEvents) records.clear();
    if (known) {
        records[event] = {correlation, id};
    } else {
        records.erase(event);
    }
}

void awaited(void* event, uint32_t correlation) {
    std::lock_guard lock(mutex);
    auto found = records.find(event);
    if (found != records.end())
        notes::add(notes::kEventWait, correlation, found->second.correlation, found->second.stream);
}

}  // namespace warpgauge::cuda_events
