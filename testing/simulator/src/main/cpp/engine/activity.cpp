#include "activity.h"

#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <random>
#include <set>
#include <thread>
#include <utility>
#include <vector>

#include "base.h"

namespace gpusim::activity {

namespace {

constexpr uint32_t kFunctionIds = 1024;

// A thread reserves a slot under the lock, and fills it outside.
struct Slot {
    Entry entry;
    std::atomic<bool> filled{false};
};

struct Buffer {
    uint8_t* memory = nullptr;
    size_t size = 0;
    size_t used = 0;
    int64_t finishesAt = 0;
    std::deque<Slot> slots;
    std::atomic<int> writers{0};
    std::atomic<bool> forced{false};

    bool isFinished(int64_t at) const { return finishesAt <= at && writers == 0; }
};

using Buffers = std::list<std::shared_ptr<Buffer>>;

struct State {
    Request request = nullptr;
    Complete complete = nullptr;
    int cudaMajor = 0;
    bool zeroedPromised = false;
    std::optional<bool> perThread;
    std::atomic<bool> silenced[2][kFunctionIds] = {};
    std::atomic<uint64_t> flushes{0};
    std::atomic<bool> systemThreadIds{false};
    std::atomic<uint64_t> enabledKinds{0};
    std::atomic<size_t> dropped{0};

    std::mutex mutex;
    std::condition_variable filledOne;
    std::map<pthread_t, std::shared_ptr<Buffer>> open;
    Buffers full;
    std::set<uint8_t*> forced;

    // Held from taking buffers until the client has them, so that a flush returns only after the worker's delivery.
    std::mutex delivery;
    std::mt19937 random{1};
};

State& state() {
    static State* only = new State();
    return *only;
}

uint32_t kindOf(const Entry& entry) {
    uint32_t kind = 0;
    std::memcpy(&kind, entry.bytes, sizeof kind);
    return kind;
}

// From CUDA 13, each thread has a buffer of its own unless the client says otherwise.
bool hasPerThreadBuffers() { return state().perThread.value_or(state().cudaMajor >= 13); }

bool isSilenced(const Entry& entry) {
    ApiRecord call;
    std::memcpy(&call, entry.bytes, sizeof call);
    return (call.kind == KIND_DRIVER || call.kind == KIND_RUNTIME) && call.cbid < kFunctionIds &&
           state().silenced[call.kind == KIND_RUNTIME][call.cbid];
}

std::shared_ptr<Buffer> requestBuffer() {
    auto requested = std::make_shared<Buffer>();
    Buffer& buffer = *requested;
    size_t mostRecords = 0;
    state().request(&buffer.memory, &buffer.size, &mostRecords);
    if (buffer.memory == nullptr) violation("a buffer request was declined");
    if (state().forced.count(buffer.memory) != 0) violation("a buffer that was forced out was used again");
    if (reinterpret_cast<uintptr_t>(buffer.memory) % 8 != 0) violation("a buffer is not aligned to 8 bytes");
    if (buffer.size < 1'000'000 || buffer.size > (10 << 20)) violation("a buffer is not between 1 and 10 MB");
    if (!state().zeroedPromised) {
        std::memset(buffer.memory, 0, buffer.size);
    } else if (buffer.memory[0] != 0 || std::memcmp(buffer.memory, buffer.memory + 1, buffer.size - 1) != 0) {
        violation("a buffer that was promised to be zeroed is not");
    }
    return requested;
}

void deliver(Buffer& buffer, int64_t at) {
    std::vector<Entry> entries;
    entries.reserve(buffer.slots.size());
    for (const Slot& slot : buffer.slots) {
        if (slot.filled) entries.push_back(slot.entry);
    }
    std::shuffle(entries.begin(), entries.end(), state().random);
    size_t valid = 0;
    size_t last = 0;
    for (Entry& entry : entries) {
        // Device work has its start and end in the same place in every record.
        if (entry.finishesAt > at) std::memset(entry.bytes + offsetof(KernelRecord, start), 0, 2 * sizeof(uint64_t));
        size_t size = recordBytes(kindOf(entry), state().cudaMajor);
        std::memcpy(buffer.memory + valid, entry.bytes, size);
        last = valid;
        valid += size;
    }
    if (spend("badKind")) std::memset(buffer.memory + last, 0, sizeof(uint32_t));
    if (spend("truncate")) valid = last + 16;
    state().complete(nullptr, 0, buffer.memory, buffer.size, valid);
}

Buffers takeFull(int64_t at, bool forced) {
    Buffers taken;
    for (auto buffer = state().full.begin(); buffer != state().full.end();) {
        auto current = buffer++;
        if (forced || (*current)->isFinished(at)) taken.splice(taken.end(), state().full, current);
    }
    return taken;
}

[[noreturn]] void deliverFullBuffers() {
    State& s = state();
    while (true) {
        {
            std::unique_lock lock(s.mutex);
            s.filledOne.wait(lock, [&] { return !s.full.empty(); });
        }
        usleep(500);
        std::lock_guard delivering(s.delivery);
        std::unique_lock lock(s.mutex);
        int64_t at = now();
        Buffers ready = takeFull(knob("withhold") != 0 ? -1 : at, false);
        lock.unlock();
        for (auto& buffer : ready) deliver(*buffer, at);
    }
}

}  // namespace

void registerBuffers(Request request, Complete complete, int cudaMajor) {
    std::lock_guard lock(state().mutex);
    if (state().request == nullptr) std::thread(deliverFullBuffers).detach();
    state().request = request;
    state().complete = complete;
    state().cudaMajor = cudaMajor;
}

void promiseZeroedBuffers() { state().zeroedPromised = true; }

void usePerThreadBuffers(bool on) {
    if (state().request != nullptr && on != hasPerThreadBuffers())
        violation("per-thread buffers were switched after the buffer callbacks were registered");
    state().perThread = on;
}

void useSystemThreadIds() {
    if (state().enabledKinds != 0) violation("the type of thread id was set after a kind was enabled");
    state().systemThreadIds = true;
}

uint32_t threadId() {
    return static_cast<uint32_t>(state().systemThreadIds ? syscall(SYS_gettid) : static_cast<long>(pthread_self()));
}

void setEnabled(uint32_t kind, bool on) {
    if (on && state().request == nullptr) violation("a kind was enabled before the buffer callbacks were registered");
    if (kind == KIND_DRIVER || kind == KIND_RUNTIME) {
        for (uint32_t id = 0; id < kFunctionIds; id++) setFunctionEnabled(kind, id, true);
    }
    if (on) {
        state().enabledKinds |= uint64_t{1} << kind;
    } else {
        state().enabledKinds &= ~(uint64_t{1} << kind);
    }
}

bool isEnabled(uint32_t kind) { return (state().enabledKinds >> kind & 1) != 0; }

void setFunctionEnabled(uint32_t kind, uint32_t id, bool on) {
    if (id < kFunctionIds) state().silenced[kind == KIND_RUNTIME][id] = !on;
}

void add(const Entry& entry) {
    State& s = state();
    uint32_t kind = kindOf(entry);
    if (isSilenced(entry) || (kind == KIND_CONCURRENT_KERNEL && spend("lose"))) return;
    if (kind == KIND_CONCURRENT_KERNEL && spend("drop")) {
        s.dropped++;
        return;
    }
    size_t size = recordBytes(kind, s.cudaMajor);
    std::unique_lock lock(s.mutex);
    std::shared_ptr<Buffer>& open = s.open[hasPerThreadBuffers() ? pthread_self() : 0];
    if (open != nullptr && open->used + size > open->size) {
        s.full.push_back(std::exchange(open, nullptr));
        s.filledOne.notify_one();
    }
    if (open == nullptr) open = requestBuffer();
    std::shared_ptr<Buffer> buffer = open;
    Slot& slot = buffer->slots.emplace_back();
    size_t offset = std::exchange(buffer->used, buffer->used + size);
    buffer->finishesAt = std::max(buffer->finishesAt, entry.finishesAt);
    buffer->writers++;
    lock.unlock();

    slot.entry = entry;
    slot.filled = true;
    // The record lands in the client's memory although the client has been given the buffer back.
    if (buffer->forced) std::memcpy(buffer->memory + offset, entry.bytes, size);
    buffer->writers--;
}

void flush(bool forced) {
    State& s = state();
    s.flushes++;
    if (!forced && knob("withhold") != 0) return;
    std::lock_guard delivering(s.delivery);
    std::unique_lock lock(s.mutex);
    int64_t at = now();
    Buffers ready = takeFull(at, forced);
    for (auto open = s.open.begin(); open != s.open.end();) {
        if (hasPerThreadBuffers() && open->second->writers > 0)
            violation("a thread's own buffer was flushed while it was writing to it");
        if (!forced && !open->second->isFinished(at)) {
            ++open;
            continue;
        }
        ready.push_front(open->second);
        open = s.open.erase(open);
    }
    for (auto& buffer : ready) {
        buffer->forced = forced;
        if (forced) s.forced.insert(buffer->memory);
    }
    lock.unlock();
    if (ready.empty()) return;
    std::thread([&] {
        for (auto& buffer : ready) deliver(*buffer, at);
    }).join();
}

uint64_t flushCount() { return state().flushes; }

size_t takeDropped() { return state().dropped.exchange(0); }

}  // namespace gpusim::activity
