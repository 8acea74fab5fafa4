#include "activity.h"

#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <list>
#include <map>
#include <mutex>
#include <random>
#include <thread>
#include <vector>

#include "base.h"

namespace gpusim::activity {

namespace {

struct Buffer {
    uint8_t* memory = nullptr;
    size_t size = 0;
    size_t used = 0;
    int64_t finishesAt = 0;
    std::vector<Entry> entries;
};

struct State {
    Request request = nullptr;
    Complete complete = nullptr;
    int cudaMajor = 0;
    bool zeroedPromised = false;
    std::atomic<bool> systemThreadIds{false};
    std::atomic<uint64_t> enabledKinds{0};
    std::atomic<size_t> dropped{0};

    std::mutex mutex;
    std::condition_variable filledOne;
    std::map<pthread_t, Buffer> open;
    std::list<Buffer> full;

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

Buffer requestBuffer() {
    Buffer buffer;
    size_t mostRecords = 0;
    state().request(&buffer.memory, &buffer.size, &mostRecords);
    if (buffer.memory == nullptr) violation("a buffer request was declined");
    if (reinterpret_cast<uintptr_t>(buffer.memory) % 8 != 0) violation("a buffer is not aligned to 8 bytes");
    if (buffer.size < 1'000'000 || buffer.size > (10 << 20)) violation("a buffer is not between 1 and 10 MB");
    if (!state().zeroedPromised) {
        std::memset(buffer.memory, 0, buffer.size);
    } else if (buffer.memory[0] != 0 || std::memcmp(buffer.memory, buffer.memory + 1, buffer.size - 1) != 0) {
        violation("a buffer that was promised to be zeroed is not");
    }
    return buffer;
}

void deliver(Buffer& buffer, int64_t at) {
    std::shuffle(buffer.entries.begin(), buffer.entries.end(), state().random);
    size_t valid = 0;
    size_t last = 0;
    for (Entry& entry : buffer.entries) {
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

std::list<Buffer> takeFull(int64_t finishedBy) {
    std::list<Buffer> taken;
    for (auto buffer = state().full.begin(); buffer != state().full.end();) {
        auto current = buffer++;
        if (current->finishesAt <= finishedBy) taken.splice(taken.end(), state().full, current);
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
        std::list<Buffer> ready = takeFull(knob("withhold") != 0 ? -1 : at);
        lock.unlock();
        for (Buffer& buffer : ready) deliver(buffer, at);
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

void useSystemThreadIds() {
    if (state().enabledKinds != 0) violation("the type of thread id was set after a kind was enabled");
    state().systemThreadIds = true;
}

uint32_t threadId() {
    return static_cast<uint32_t>(state().systemThreadIds ? syscall(SYS_gettid) : static_cast<long>(pthread_self()));
}

void setEnabled(uint32_t kind, bool on) {
    if (on && state().request == nullptr) violation("a kind was enabled before the buffer callbacks were registered");
    if (on) {
        state().enabledKinds |= uint64_t{1} << kind;
    } else {
        state().enabledKinds &= ~(uint64_t{1} << kind);
    }
}

bool isEnabled(uint32_t kind) { return (state().enabledKinds >> kind & 1) != 0; }

void add(const Entry& entry) {
    State& s = state();
    uint32_t kind = kindOf(entry);
    if (kind == KIND_CONCURRENT_KERNEL && spend("lose")) return;
    if (kind == KIND_CONCURRENT_KERNEL && spend("drop")) {
        s.dropped++;
        return;
    }
    size_t size = recordBytes(kind, s.cudaMajor);
    std::lock_guard lock(s.mutex);
    // From CUDA 13, each thread has a buffer of its own.
    Buffer& buffer = s.open[s.cudaMajor >= 13 ? pthread_self() : 0];
    if (buffer.memory != nullptr && buffer.used + size > buffer.size) {
        s.full.push_back(std::move(buffer));
        buffer = Buffer();
        s.filledOne.notify_one();
    }
    if (buffer.memory == nullptr) buffer = requestBuffer();
    buffer.entries.push_back(entry);
    buffer.used += size;
    buffer.finishesAt = std::max(buffer.finishesAt, entry.finishesAt);
}

void flush(bool forced) {
    State& s = state();
    if (!forced && knob("withhold") != 0) return;
    std::lock_guard delivering(s.delivery);
    std::unique_lock lock(s.mutex);
    int64_t at = now();
    int64_t finishedBy = forced ? INT64_MAX : at;
    std::list<Buffer> ready = takeFull(finishedBy);
    for (auto open = s.open.begin(); open != s.open.end();) {
        if (open->second.finishesAt > finishedBy) {
            ++open;
            continue;
        }
        ready.push_front(std::move(open->second));
        open = s.open.erase(open);
    }
    lock.unlock();
    if (ready.empty()) return;
    std::thread([&] {
        for (Buffer& buffer : ready) deliver(buffer, at);
    }).join();
}

size_t takeDropped() { return state().dropped.exchange(0); }

}  // namespace gpusim::activity
