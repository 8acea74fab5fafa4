// The driver: virtual memory management, where memory, addresses and access are each got by a call of their own.
#include <atomic>

#include "driver/api.h"

namespace gpusim {

namespace {

constexpr size_t kGranularity = 2 << 20;

struct Physical {
    uint64_t bytes;
    int device;
    // Its handle and each mapping hold it.
    int holders = 1;
};

struct Mapping {
    uint64_t bytes;
    Physical* memory;
};

// The machine's lock guards this.
std::map<uint64_t, Mapping> mappings;

bool isWholePages(size_t bytes) { return bytes != 0 && bytes % kGranularity == 0; }

void letGo(Physical* memory) {
    if (--memory->holders > 0) return;
    machine().devices[memory->device].usedBytes -= memory->bytes;
    delete memory;
}

// NVIDIA doesn't say whether these calls have memory records, so they have none unless asked.
void recordMapping(const Call& call, uint32_t operation, uint64_t address, uint64_t bytes) {
    if (knob("recordMappings") != 0) recordChange(call, operation, address, {bytes, MEMORY_KIND_DEVICE, call.context});
}

}  // namespace

GPUSIM_API int cuMemGetAllocationGranularity(size_t* bytes, const void*, int) {
    return GPUSIM_CALL(cuMemGetAllocationGranularity, kInit).run([&](Call&) {
        *bytes = kGranularity;
        return 0;
    });
}

// The memory is on the current context's device.
GPUSIM_API int cuMemCreate(uint64_t* handle, size_t bytes, const void* properties, unsigned long long) {
    return GPUSIM_CALL(cuMemCreate, kContext, &handle).run([&](Call& call) -> int {
        if (!isWholePages(bytes) || properties == nullptr) return INVALID_VALUE;
        std::lock_guard lock(machine().mutex);
        uint64_t& used = machine().devices[call.context->device].usedBytes;
        if (bytes > kDeviceBytes - used) return OUT_OF_MEMORY;
        used += bytes;
        *handle = reinterpret_cast<uint64_t>(new Physical{bytes, call.context->device});
        return 0;
    });
}

GPUSIM_API int cuMemRelease(uint64_t handle) {
    return GPUSIM_CALL(cuMemRelease, kContext, &handle).run([&](Call&) -> int {
        if (handle == 0) return INVALID_VALUE;
        std::lock_guard lock(machine().mutex);
        letGo(reinterpret_cast<Physical*>(handle));
        return 0;
    });
}

GPUSIM_API int cuMemAddressReserve(uint64_t* address, size_t bytes, size_t, uint64_t, unsigned long long) {
    return GPUSIM_CALL(cuMemAddressReserve, kInit).run([&](Call&) -> int {
        static std::atomic<uint64_t> next{2 * kFirstDeviceAddress};
        if (!isWholePages(bytes)) return INVALID_VALUE;
        *address = next.fetch_add(bytes);
        return 0;
    });
}

GPUSIM_API int cuMemAddressFree(uint64_t address, size_t bytes) {
    return GPUSIM_CALL(cuMemAddressFree, kInit).run([&](Call&) -> int {
        std::lock_guard lock(machine().mutex);
        return mappings.lower_bound(address) == mappings.lower_bound(address + bytes) ? 0 : INVALID_VALUE;
    });
}

GPUSIM_API int cuMemMap(uint64_t address, size_t bytes, size_t offset, uint64_t handle, unsigned long long) {
    return GPUSIM_CALL(cuMemMap, kContext).run([&](Call& call) -> int {
        auto* memory = reinterpret_cast<Physical*>(handle);
        if (memory == nullptr || offset != 0 || !isWholePages(bytes) || bytes > memory->bytes) return INVALID_VALUE;
        std::unique_lock lock(machine().mutex);
        if (!mappings.emplace(address, Mapping{bytes, memory}).second) return INVALID_VALUE;
        memory->holders++;
        lock.unlock();
        recordMapping(call, MEMORY_OPERATION_TYPE_ALLOCATION, address, bytes);
        return 0;
    });
}

GPUSIM_API int cuMemSetAccess(uint64_t address, size_t bytes, const void*, size_t) {
    return GPUSIM_CALL(cuMemSetAccess, kContext).run([&](Call& call) -> int {
        std::lock_guard lock(machine().mutex);
        if (mappings.count(address) == 0) return INVALID_VALUE;
        machine().allocations[address] = {bytes, MEMORY_KIND_DEVICE, call.context, true};
        return 0;
    });
}

GPUSIM_API int cuMemUnmap(uint64_t address, size_t bytes) {
    return GPUSIM_CALL(cuMemUnmap, kContext).run([&](Call& call) -> int {
        std::unique_lock lock(machine().mutex);
        auto found = mappings.find(address);
        if (found == mappings.end() || found->second.bytes != bytes) return INVALID_VALUE;
        letGo(found->second.memory);
        mappings.erase(found);
        machine().allocations.erase(address);
        lock.unlock();
        recordMapping(call, MEMORY_OPERATION_TYPE_RELEASE, address, bytes);
        return 0;
    });
}

}  // namespace gpusim
