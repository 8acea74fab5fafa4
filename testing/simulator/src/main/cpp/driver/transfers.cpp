// The driver: copies and memsets, which move no data.
#include "driver/api.h"

namespace gpusim {

namespace {

struct Place {
    uint8_t memoryKind;
    int device;
    bool valid;
};

Place placeOf(uint64_t address, size_t bytes) {
    std::lock_guard lock(machine().mutex);
    auto after = machine().allocations.upper_bound(address);
    if (after != machine().allocations.begin()) {
        const auto& [start, allocation] = *std::prev(after);
        if (address < start + allocation.bytes) {
            int device = allocation.memoryKind == MEMORY_KIND_PINNED ? -1 : allocation.context->device;
            return {static_cast<uint8_t>(allocation.memoryKind), device, address + bytes <= start + allocation.bytes};
        }
    }
    return {MEMORY_KIND_PAGEABLE, -1, address != 0 && address < kFirstDeviceAddress};
}

uint8_t directionOf(Place from, Place to) {
    if (from.device < 0) return to.device < 0 ? MEMCPY_KIND_HTOH : MEMCPY_KIND_HTOD;
    if (to.device < 0) return MEMCPY_KIND_DTOH;
    return from.device == to.device ? MEMCPY_KIND_DTOD : MEMCPY_KIND_PTOP;
}

template <typename To, typename From>
int copy(Call call, To to, From from, size_t bytes, Stream* handle, bool blocks) {
    return call.run([&](Call&) -> int {
        if (bytes == 0) return 0;
        Place source = placeOf(reinterpret_cast<uint64_t>(from), bytes);
        Place target = placeOf(reinterpret_cast<uint64_t>(to), bytes);
        if (!source.valid || !target.valid) return INVALID_VALUE;
        Work work;
        work.copy.copyKind = directionOf(source, target);
        work.copy.srcKind = source.memoryKind;
        work.copy.dstKind = target.memoryKind;
        work.copy.bytes = bytes;
        work.copy.copyCount = 1;
        work.kind = work.copy.copyKind == MEMCPY_KIND_PTOP ? KIND_MEMCPY2 : KIND_MEMCPY;
        bool pageable = source.memoryKind == MEMORY_KIND_PAGEABLE || target.memoryKind == MEMORY_KIND_PAGEABLE;
        bool onDevice = work.copy.copyKind == MEMCPY_KIND_DTOD;
        double rate = onDevice ? 0.85 * kPeakBytesPerNano / 2 : kLinkBytesPerNano / (pageable ? 2 : 1);
        work.nanos = 1'500 + static_cast<int64_t>(bytes / rate);
        Stream& stream = call.stream(handle);
        submit(stream, work, call.correlation);
        if (!onDevice && (blocks || pageable) && stream.capture == nullptr) sleepUntil(readyTime(stream));
        return 0;
    });
}

int fill(Call call, uint64_t address, size_t bytes, Stream* stream) {
    return call.run([&](Call&) -> int {
        Place target = placeOf(address, bytes);
        if (!target.valid || target.memoryKind == MEMORY_KIND_PAGEABLE) return INVALID_VALUE;
        Work work{KIND_MEMSET, 1'500 + static_cast<int64_t>(bytes / (0.85 * kPeakBytesPerNano)), {}, {}};
        work.copy.bytes = bytes;
        submit(call.stream(stream), work, call.correlation);
        return 0;
    });
}

}  // namespace

GPUSIM_API int cuMemcpy(uint64_t to, uint64_t from, size_t bytes) {
    return copy(GPUSIM_CALL(cuMemcpy, kContext), to, from, bytes, nullptr, true);
}

GPUSIM_API int cuMemcpyAsync(uint64_t to, uint64_t from, size_t bytes, Stream* stream) {
    return copy(GPUSIM_CALL(cuMemcpyAsync, kContext), to, from, bytes, stream, false);
}

GPUSIM_API int cuMemcpyPeer(uint64_t to, Context*, uint64_t from, Context*, size_t bytes) {
    return copy(GPUSIM_CALL(cuMemcpyPeer, kContext), to, from, bytes, nullptr, false);
}

GPUSIM_API int cuMemcpyHtoD_v2(uint64_t to, const void* from, size_t bytes) {
    return copy(GPUSIM_CALL(cuMemcpyHtoD_v2, kContext), to, from, bytes, nullptr, true);
}

GPUSIM_API int cuMemcpyDtoH_v2(void* to, uint64_t from, size_t bytes) {
    return copy(GPUSIM_CALL(cuMemcpyDtoH_v2, kContext), to, from, bytes, nullptr, true);
}

GPUSIM_API int cuMemcpyDtoD_v2(uint64_t to, uint64_t from, size_t bytes) {
    return copy(GPUSIM_CALL(cuMemcpyDtoD_v2, kContext), to, from, bytes, nullptr, true);
}

GPUSIM_API int cuMemcpyHtoDAsync_v2(uint64_t to, const void* from, size_t bytes, Stream* stream) {
    return copy(GPUSIM_CALL(cuMemcpyHtoDAsync_v2, kContext), to, from, bytes, stream, false);
}

GPUSIM_API int cuMemcpyDtoHAsync_v2(void* to, uint64_t from, size_t bytes, Stream* stream) {
    return copy(GPUSIM_CALL(cuMemcpyDtoHAsync_v2, kContext), to, from, bytes, stream, false);
}

GPUSIM_API int cuMemcpyDtoDAsync_v2(uint64_t to, uint64_t from, size_t bytes, Stream* stream) {
    return copy(GPUSIM_CALL(cuMemcpyDtoDAsync_v2, kContext), to, from, bytes, stream, false);
}

GPUSIM_API int cuMemsetD8_v2(uint64_t address, unsigned char, size_t count) {
    return fill(GPUSIM_CALL(cuMemsetD8_v2, kContext), address, count, nullptr);
}

GPUSIM_API int cuMemsetD32_v2(uint64_t address, unsigned, size_t count) {
    return fill(GPUSIM_CALL(cuMemsetD32_v2, kContext), address, 4 * count, nullptr);
}

GPUSIM_API int cuMemsetD8Async(uint64_t address, unsigned char, size_t count, Stream* stream) {
    return fill(GPUSIM_CALL(cuMemsetD8Async, kContext), address, count, stream);
}

GPUSIM_API int cuMemsetD32Async(uint64_t address, unsigned, size_t count, Stream* stream) {
    return fill(GPUSIM_CALL(cuMemsetD32Async, kContext), address, 4 * count, stream);
}

}  // namespace gpusim
