#include "edge.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "buffer_pool.h"
#include "libraries.h"

namespace warpgauge::edge {

namespace {

using Clock = std::chrono::steady_clock;

constexpr auto kPatience = std::chrono::seconds(2);
constexpr int kFewestRounds = 3;
constexpr int kTriesWhileHolding = 3;
constexpr auto kPause = std::chrono::microseconds(100);
// Work that is running may be waiting for the very launch that is held back.
constexpr auto kLongestHold = std::chrono::seconds(1);

struct Gate {
    std::mutex mutex;
    std::condition_variable opened;
    // Odd while the gate is closed.
    std::atomic<uint64_t> changes{0};
};

Gate& gate = *new Gate();

// A thread that launches without pause always has an unfinished record in the open buffer, until it is held back.
struct HoldingWork {
    HoldingWork() { gate.changes++; }
    HoldingWork(const HoldingWork&) = delete;
    ~HoldingWork() {
        std::lock_guard lock(gate.mutex);
        gate.changes++;
        gate.opened.notify_all();
    }
};

// Returns whether there is no more to try for: the buffers are back, or CUPTI refuses.
bool flushed(uint64_t requests, int& status) {
    status = cupti.cuptiActivityFlushAll(0);
    return status != 0 || BufferPool::instance().awaitReturned(requests, kPause);
}

bool tryAgain(uint64_t requests, int& status) {
    Contexts::instance().synchronizeAll();
    return flushed(requests, status);
}

bool tryHolding(uint64_t requests, int& status) {
    HoldingWork holding;
    for (int i = 0; i < kTriesWhileHolding; i++) {
        if (tryAgain(requests, status)) return true;
    }
    return false;
}

int force() {
    HoldingWork holding;
    Contexts::instance().synchronizeAll();
    BufferPool::Forcing forcing(BufferPool::instance());
    return cupti.cuptiActivityFlushAll(kFlushForced);
}

}  // namespace

Result settle() {
    Result result{Contexts::instance().synchronizeAll(), false, 0};
    uint64_t requests = BufferPool::instance().requestCount();
    bool done = flushed(requests, result.flushStatus);
    Clock::time_point deadline = Clock::now() + kPatience;
    // A call that is held back may itself have a record open, so every round also tries with the gate open.
    for (int round = 0; !done && (round < kFewestRounds || Clock::now() < deadline); round++)
        done = tryHolding(requests, result.flushStatus) || tryAgain(requests, result.flushStatus);
    result.forced = !done || result.flushStatus != 0;
    if (result.forced) result.flushStatus = force();
    return result;
}

void admitWork() {
    uint64_t seen = gate.changes.load(std::memory_order_relaxed);
    if (seen % 2 == 0) return;
    std::unique_lock lock(gate.mutex);
    gate.opened.wait_for(lock, kLongestHold, [seen] { return gate.changes != seen; });
}

}  // namespace warpgauge::edge
