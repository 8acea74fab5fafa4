#include "records.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <ctime>
#include <deque>
#include <mutex>

namespace warpgauge::opencl::records {
namespace {

std::mutex mutex;
auto& kept = *new std::deque<Record>();
std::atomic<size_t> mostKept{SIZE_MAX};
std::array<const char*, kSlots> names;
std::array<std::atomic<int64_t>, static_cast<size_t>(Trouble::kCount)> troubles;
// As CUPTI's ids do, these have 32 bits and wrap round.
std::atomic<uint32_t> correlation{0};
std::atomic<void (*)(uint32_t)> stackNoter{nullptr};

// This is System.nanoTime's clock.
int64_t now() {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1'000'000'000LL + time.tv_nsec;
}

}  // namespace

void setMostBytes(size_t bytes) { mostKept = bytes / sizeof(Record); }

void declare(int slot, const char* name) { names[slot] = name; }

const char* nameOf(int slot) { return slot >= 0 && slot < kSlots && names[slot] != nullptr ? names[slot] : ""; }

int64_t thisThread() noexcept {
    thread_local int64_t id = syscall(SYS_gettid);
    return id;
}

int64_t nextCorrelation() noexcept { return ++correlation; }

void noteStacksWith(void (*noter)(uint32_t)) { stackNoter = noter; }

Record begin(int slot, Does does) noexcept {
    Record record;
    record.function = slot;
    record.does = does;
    record.correlation = nextCorrelation();
    record.thread = thisThread();
    if (auto noter = stackNoter.load()) safely([&] { noter(record.correlation); });
    record.entered = now();
    return record;
}

void markReturn(Record& record) noexcept { record.returned = now(); }

void add(const Record& record) noexcept {
    safely([&] {
        std::lock_guard lock(mutex);
        if (kept.size() < mostKept) {
            kept.push_back(record);
        } else {
            report(Trouble::kOverflow);
        }
    });
}

void addEnded(const std::vector<Record>& ended) {
    std::lock_guard lock(mutex);
    kept.insert(kept.end(), ended.begin(), ended.end());
}

std::vector<Record> take(size_t most) {
    std::lock_guard lock(mutex);
    auto end = kept.begin() + static_cast<ptrdiff_t>(std::min(most, kept.size()));
    std::vector<Record> taken(kept.begin(), end);
    kept.erase(kept.begin(), end);
    return taken;
}

size_t waiting() {
    std::lock_guard lock(mutex);
    return kept.size();
}

void report(Trouble trouble, int64_t count) noexcept { troubles[static_cast<size_t>(trouble)] += count; }

std::vector<int64_t> takeTroubles() {
    std::vector<int64_t> counts(troubles.size());
    for (size_t i = 0; i < troubles.size(); i++) {
        // Nothing shows when work goes round the recorder, so that trouble never ends.
        counts[i] = static_cast<Trouble>(i) == Trouble::kOutOfPlace ? troubles[i].load() : troubles[i].exchange(0);
    }
    return counts;
}

}  // namespace warpgauge::opencl::records
