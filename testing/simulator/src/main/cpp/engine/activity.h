// CUPTI's Activity API: records go into the client's buffers, and come back shuffled and on another thread.
#pragma once

#include <cstring>

#include "records.h"

namespace gpusim::activity {

using Request = void (*)(uint8_t**, size_t*, size_t*);
using Complete = void (*)(void*, uint32_t, uint8_t*, size_t, size_t);

struct Entry {
    alignas(8) uint8_t bytes[224];
    // Until then, a plain flush withholds the whole buffer, and a forced one gives this record no times.
    int64_t finishesAt;
};

void registerBuffers(Request request, Complete complete, int cudaMajor);
void promiseZeroedBuffers();
void usePerThreadBuffers(bool on);
void useSystemThreadIds();
uint32_t threadId();
void setEnabled(uint32_t kind, bool on);
bool isEnabled(uint32_t kind);
// Switches one function's API records on or off, until its kind is next enabled.
void setFunctionEnabled(uint32_t kind, uint32_t id, bool on);
void flush(bool forced);
uint64_t flushCount();
size_t takeDropped();
void add(const Entry& entry);

template <typename Record>
void emit(const Record& record, int64_t finishesAt = 0) {
    if (!isEnabled(record.kind)) return;
    Entry entry{};
    static_assert(sizeof record <= sizeof entry.bytes);
    std::memcpy(entry.bytes, &record, sizeof record);
    entry.finishesAt = finishesAt;
    add(entry);
}

}  // namespace gpusim::activity
