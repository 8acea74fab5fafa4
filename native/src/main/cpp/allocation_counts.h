// Running totals of the driver's allocations and frees on each device, for trackers, which open no window.
#pragma once

#include <atomic>
#include <cstdint>

namespace warpgauge {

struct AllocationCounts {
    std::atomic<int64_t> allocations{0};
    std::atomic<int64_t> frees{0};
};

// Returns null for a device beyond the table.
inline AllocationCounts* allocationCounts(uint32_t device) {
    constexpr uint32_t kMostDevices = 256;
    static AllocationCounts counts[kMostDevices];
    return device < kMostDevices ? &counts[device] : nullptr;
}

}  // namespace warpgauge
