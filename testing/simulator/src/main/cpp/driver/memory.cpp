// The driver: allocations and their pools. Device memory has addresses but no contents.
#include <cstdlib>

#include "driver/api.h"
#include "engine/activity.h"

namespace gpusim {

namespace {

// Takes the lowest address that is free, so that addresses are reused as the driver's are.
uint64_t freeDeviceAddress(uint64_t bytes) {
    uint64_t address = kFirstDeviceAddress;
    auto& allocations = machine().allocations;
    for (auto next = allocations.lower_bound(address); next != allocations.end() && next->first < address + bytes;
         ++next) {
        address = (next->first + next->second.bytes + 511) / 512 * 512;
    }
    return address;
}

int allocate(Call call, void* result, size_t bytes, uint32_t memoryKind, bool recorded = true) {
    return call.run([&](Call&) -> int {
        if (bytes == 0) return INVALID_VALUE;
        Allocation allocation{bytes, memoryKind, call.context};
        std::unique_lock lock(machine().mutex);
        uint64_t& used = machine().devices[call.context->device].usedBytes;
        bool onDevice = memoryKind == MEMORY_KIND_DEVICE;
        if (onDevice && bytes > kDeviceBytes - used) return OUT_OF_MEMORY;
        uint64_t address = onDevice ? freeDeviceAddress(bytes) : reinterpret_cast<uint64_t>(std::calloc(1, bytes));
        if (address == 0) return OUT_OF_MEMORY;
        if (onDevice) used += bytes;
        machine().allocations[address] = allocation;
        lock.unlock();
        std::memcpy(result, &address, sizeof address);
        if (recorded) recordChange(call, MEMORY_OPERATION_TYPE_ALLOCATION, address, allocation);
        return 0;
    });
}

bool poolsAreRecorded() { return knob("noPoolRecords") == 0; }

int release(Call call, uint64_t address, bool recorded = true) {
    return call.run([&](Call&) -> int {
        std::unique_lock lock(machine().mutex);
        auto found = machine().allocations.find(address);
        if (found == machine().allocations.end()) return address == 0 ? 0 : INVALID_VALUE;
        Allocation allocation = found->second;
        if (allocation.isMapping) return INVALID_VALUE;
        machine().allocations.erase(found);
        if (allocation.memoryKind == MEMORY_KIND_DEVICE) {
            machine().devices[allocation.context->device].usedBytes -= allocation.bytes;
        } else {
            std::free(reinterpret_cast<void*>(address));
        }
        lock.unlock();
        if (recorded) recordChange(call, MEMORY_OPERATION_TYPE_RELEASE, address, allocation);
        return 0;
    });
}

}  // namespace

void recordChange(const Call& call, uint32_t operation, uint64_t address, const Allocation& allocation) {
    activity::emit(MemoryRecord{KIND_MEMORY2,
                                operation,
                                allocation.memoryKind,
                                call.correlation,
                                address,
                                allocation.bytes,
                                stamp(now()),
                                {},
                                static_cast<uint32_t>(allocation.context->device),
                                allocation.context->id});
}

GPUSIM_API int cuMemAlloc_v2(uint64_t* address, size_t bytes) {
    return allocate(GPUSIM_CALL(cuMemAlloc_v2, kContext, &address), address, bytes, MEMORY_KIND_DEVICE);
}

GPUSIM_API int cuMemAllocAsync(uint64_t* address, size_t bytes, Stream*) {
    return allocate(GPUSIM_CALL(cuMemAllocAsync, kContext, &address), address, bytes, MEMORY_KIND_DEVICE,
                    poolsAreRecorded());
}

// A pool holds nothing back, so it is only a handle.
GPUSIM_API int cuDeviceGetDefaultMemPool(Device** pool, int device) {
    return GPUSIM_CALL(cuDeviceGetDefaultMemPool, kInit).run([&](Call&) -> int {
        if (device < 0 || static_cast<size_t>(device) >= machine().devices.size()) return INVALID_DEVICE;
        *pool = &machine().devices[device];
        return 0;
    });
}

GPUSIM_API int cuMemAllocFromPoolAsync(uint64_t* address, size_t bytes, Device*, Stream*) {
    return allocate(GPUSIM_CALL(cuMemAllocFromPoolAsync, kContext, &address), address, bytes, MEMORY_KIND_DEVICE,
                    poolsAreRecorded());
}

GPUSIM_API int cuMemAllocManaged(uint64_t* address, size_t bytes, unsigned) {
    return allocate(GPUSIM_CALL(cuMemAllocManaged, kContext, &address), address, bytes, MEMORY_KIND_MANAGED);
}

GPUSIM_API int cuMemAllocHost_v2(void** address, size_t bytes) {
    return allocate(GPUSIM_CALL(cuMemAllocHost_v2, kContext, &address), address, bytes, MEMORY_KIND_PINNED);
}

GPUSIM_API int cuMemHostAlloc(void** address, size_t bytes, unsigned) {
    return allocate(GPUSIM_CALL(cuMemHostAlloc, kContext, &address), address, bytes, MEMORY_KIND_PINNED);
}

GPUSIM_API int cuMemFree_v2(uint64_t address) {
    return release(GPUSIM_CALL(cuMemFree_v2, kContext, &address), address);
}

GPUSIM_API int cuMemFreeAsync(uint64_t address, Stream*) {
    return release(GPUSIM_CALL(cuMemFreeAsync, kContext, &address), address, poolsAreRecorded());
}

GPUSIM_API int cuMemFreeHost(void* address) {
    return release(GPUSIM_CALL(cuMemFreeHost, kContext, &address), reinterpret_cast<uint64_t>(address));
}

GPUSIM_API int cuMemGetInfo_v2(size_t* free, size_t* total) {
    return GPUSIM_CALL(cuMemGetInfo_v2, kContext).run([&](Call& call) {
        std::lock_guard lock(machine().mutex);
        *total = kDeviceBytes;
        *free = kDeviceBytes - machine().devices[call.context->device].usedBytes;
        return 0;
    });
}

}  // namespace gpusim
