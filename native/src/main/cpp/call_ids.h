// Correlation ids that the callbacks learn, on their way to the thread that decodes.
#pragma once

#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

namespace warpgauge {

class CallIds {
  public:
    // The launches that succeeded outside any capture, each of which must give a kernel's record. No list is ever
    // destroyed, since CUPTI may call back while the process exits.
    static CallIds& launches() {
        static CallIds* ids = new CallIds();
        return *ids;
    }

    // The same for calls that allocate.
    static CallIds& allocations() {
        static CallIds* ids = new CallIds();
        return *ids;
    }

    // Warpgauge's own calls, whose records belong in no profile.
    static CallIds& own() {
        static CallIds* ids = new CallIds();
        return *ids;
    }

    void add(uint32_t id) {
        std::lock_guard lock(mutex_);
        if (waiting_.size() < kMost) waiting_.push_back(static_cast<int32_t>(id));
    }

    std::vector<int32_t> take() {
        std::lock_guard lock(mutex_);
        return std::exchange(waiting_, {});
    }

  private:
    // So many wait only where nothing decodes, and then the records themselves are counted as lost.
    static constexpr size_t kMost = 1 << 22;

    std::mutex mutex_;
    std::vector<int32_t> waiting_;
};

}  // namespace warpgauge
