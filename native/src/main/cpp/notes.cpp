#include "notes.h"

#include <mutex>
#include <utility>

namespace warpgauge::notes {
namespace {

constexpr size_t kMostNumbers = 4 << 20;

// The collector takes this during a GC pause, so no thread may enter the JVM while holding it.
std::mutex mutex;
auto& waiting = *new std::vector<int64_t>();

}  // namespace

void add(Kind kind, int64_t first, int64_t second, int64_t third) {
    std::lock_guard lock(mutex);
    if (waiting.size() < kMostNumbers) waiting.insert(waiting.end(), {kind, first, second, third});
}

std::vector<int64_t> take() {
    std::lock_guard lock(mutex);
    return std::exchange(waiting, {});
}

}  // namespace warpgauge::notes
