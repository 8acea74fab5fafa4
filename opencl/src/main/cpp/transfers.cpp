#include "transfers.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "allocations.h"
#include "commands.h"

namespace warpgauge::opencl::transfers {
namespace {

using allocations::memoryOf;
using commands::Accepted;
using commands::record;

struct Mapping {
    // It is null for SVM.
    Mem of;
    size_t bytes;
    Memory memory;
    bool isWritten;
};

std::mutex mutex;
auto& mappings = *new std::multimap<const char*, Mapping>();

// Host memory is pinned if it is a mapped buffer that the runtime allocated on the host.
Memory memoryAt(const void* pointer) {
    const char* address = static_cast<const char*>(pointer);
    std::lock_guard lock(mutex);
    auto after = mappings.upper_bound(address);
    if (after == mappings.begin()) return Memory::kPageable;
    const auto& [start, mapping] = *std::prev(after);
    return mapping.memory == Memory::kPinned && address < start + mapping.bytes ? Memory::kPinned : Memory::kPageable;
}

size_t volume(Sizes region) { return region[0] * region[1] * region[2]; }

size_t bytesOf(const Accepted& command, Mem image, Sizes region) {
    return command.cl.ask<size_t>(clGetImageInfo, image, kImageElementSize) * volume(region);
}

void copy(const Accepted& command, Bool blocks, size_t bytes, Record::Copy route, Work work = Work::kCopy) {
    command.record.does = blocks != 0 ? Does::kBlockingCopy : Does::kQueuedCopy;
    command.record.work = work;
    command.record.bytes = static_cast<int64_t>(bytes);
    command.record.copy = route;
}

void read(const Accepted& command, Mem from, Bool blocks, size_t bytes, const void* to) {
    copy(command, blocks, bytes, {Direction::kToHost, memoryOf(from), memoryAt(to)});
}

void write(const Accepted& command, Mem to, Bool blocks, size_t bytes, const void* from) {
    copy(command, blocks, bytes, {Direction::kToDevice, memoryAt(from), memoryOf(to)});
}

void copyWithin(const Accepted& command, Mem from, Mem to, size_t bytes) {
    Record::Copy route{Direction::kOnDevice, memoryOf(from), memoryOf(to)};
    // A buffer on the host is how OpenCL stages a copy through pinned memory.
    if ((route.from == Memory::kPinned) != (route.to == Memory::kPinned))
        route.direction = route.from == Memory::kPinned ? Direction::kToDevice : Direction::kToHost;
    copy(command, 0, bytes, route);
}

void copySvm(const Accepted& command, Bool blocks, const void* to, const void* from, size_t bytes) {
    bool isFromSvm = allocations::svmAround(from).has_value();
    bool isToSvm = allocations::svmAround(to).has_value();
    if (!isFromSvm && !isToSvm) records::report(Trouble::kUnknownSvm);
    Direction direction = isFromSvm ? (isToSvm ? Direction::kOnDevice : Direction::kToHost)
                                    : (isToSvm ? Direction::kToDevice : Direction::kOnHost);
    copy(command, blocks, bytes,
         {direction, isFromSvm ? Memory::kSvm : memoryAt(from), isToSvm ? Memory::kSvm : memoryAt(to)});
}

void fill(const Accepted& command, size_t bytes) {
    command.record.does = Does::kFill;
    command.record.work = Work::kFill;
    command.record.bytes = static_cast<int64_t>(bytes);
}

// A map brings the content to the host unless it is to be overwritten, and the unmap takes it back if it may have been.
// A buffer that was allocated on the host is there already.
void map(const Accepted& command, Mem of, Memory memory, Bool blocks, Flags flags, size_t bytes, const void* pointer) {
    if ((flags & kMapInvalidate) == 0)
        copy(command, blocks, bytes,
             {memory == Memory::kPinned ? Direction::kOnHost : Direction::kToHost, memory, Memory::kPinned},
             Work::kMap);
    allocations::mapped(of);
    std::lock_guard lock(mutex);
    // A new entry goes before those of its address, so that one which was never unmapped isn't taken for it.
    const char* address = static_cast<const char*>(pointer);
    mappings.emplace_hint(mappings.lower_bound(address), address,
                          Mapping{of, bytes, memory, (flags & (kMapWrite | kMapInvalidate)) != 0});
}

void unmap(const Accepted& command, Mem of, const void* pointer) {
    std::lock_guard lock(mutex);
    auto [first, last] = mappings.equal_range(static_cast<const char*>(pointer));
    auto found = std::find_if(first, last, [&](const auto& entry) { return entry.second.of == of; });
    if (found == last) return;
    const Mapping& mapping = found->second;
    if (mapping.isWritten)
        copy(command, 0, mapping.bytes,
             {mapping.memory == Memory::kPinned ? Direction::kOnHost : Direction::kToDevice, Memory::kPinned,
              mapping.memory},
             Work::kMap);
    mappings.erase(found);
    allocations::unmapped(command.record, of);
}

void migrate(const Accepted& command, Memory memory, Flags flags, size_t bytes) {
    if ((flags & kMigrateNoContent) != 0) return;
    copy(command, 0, bytes,
         (flags & kMigrateToHost) != 0 ? Record::Copy{Direction::kToHost, memory, Memory::kPinned}
                                       : Record::Copy{Direction::kToDevice, Memory::kPinned, memory},
         Work::kMap);
}

void recordBuffers() {
    record(clEnqueueReadBuffer, [](Accepted c, Mem from, Bool blocks, size_t, size_t bytes, void* to, auto...) {
        read(c, from, blocks, bytes, to);
    });
    record(clEnqueueWriteBuffer, [](Accepted c, Mem to, Bool blocks, size_t, size_t bytes, const void* from, auto...) {
        write(c, to, blocks, bytes, from);
    });
    record(clEnqueueCopyBuffer,
           [](Accepted c, Mem from, Mem to, size_t, size_t, size_t bytes, auto...) { copyWithin(c, from, to, bytes); });
    record(clEnqueueReadBufferRect,
           [](Accepted c, Mem from, Bool blocks, Sizes, Sizes, Sizes region, size_t, size_t, size_t, size_t, void* to,
              auto...) { read(c, from, blocks, volume(region), to); });
    record(clEnqueueWriteBufferRect,
           [](Accepted c, Mem to, Bool blocks, Sizes, Sizes, Sizes region, size_t, size_t, size_t, size_t,
              const void* from, auto...) { write(c, to, blocks, volume(region), from); });
    record(clEnqueueCopyBufferRect, [](Accepted c, Mem from, Mem to, Sizes, Sizes, Sizes region, auto...) {
        copyWithin(c, from, to, volume(region));
    });
    record(clEnqueueFillBuffer,
           [](Accepted c, Mem, const void*, size_t, size_t, size_t bytes, auto...) { fill(c, bytes); });
    record(clEnqueueMapBuffer, [](Accepted c, Mem buffer, Bool blocks, Flags flags, size_t, size_t bytes, auto...) {
        map(c, buffer, memoryOf(buffer), blocks, flags, bytes, c.pointer);
    });
    record(clEnqueueUnmapMemObject, [](Accepted c, Mem of, void* pointer, auto...) { unmap(c, of, pointer); });
    record(clEnqueueMigrateMemObjects, [](Accepted c, Uint count, const Mem* objects, Flags flags, auto...) {
        size_t bytes = 0;
        for (Uint i = 0; i < count; i++) bytes += c.cl.ask<size_t>(clGetMemObjectInfo, objects[i], kMemSize);
        migrate(c, Memory::kBuffer, flags, bytes);
    });
}

void recordImages() {
    record(clEnqueueReadImage, [](Accepted c, Mem from, Bool blocks, Sizes, Sizes region, size_t, size_t, void* to,
                                  auto...) { read(c, from, blocks, bytesOf(c, from, region), to); });
    record(clEnqueueWriteImage, [](Accepted c, Mem to, Bool blocks, Sizes, Sizes region, size_t, size_t,
                                   const void* from, auto...) { write(c, to, blocks, bytesOf(c, to, region), from); });
    record(clEnqueueCopyImage, [](Accepted c, Mem from, Mem to, Sizes, Sizes, Sizes region, auto...) {
        copyWithin(c, from, to, bytesOf(c, from, region));
    });
    record(clEnqueueCopyImageToBuffer, [](Accepted c, Mem from, Mem to, Sizes, Sizes region, auto...) {
        copyWithin(c, from, to, bytesOf(c, from, region));
    });
    record(clEnqueueCopyBufferToImage, [](Accepted c, Mem from, Mem to, size_t, Sizes, Sizes region, auto...) {
        copyWithin(c, from, to, bytesOf(c, to, region));
    });
    record(clEnqueueFillImage, [](Accepted c, Mem image, const void*, Sizes, Sizes region, auto...) {
        fill(c, bytesOf(c, image, region));
    });
    record(clEnqueueMapImage, [](Accepted c, Mem image, Bool blocks, Flags flags, Sizes, Sizes region, auto...) {
        map(c, image, Memory::kImage, blocks, flags, bytesOf(c, image, region), c.pointer);
    });
}

void recordSvm() {
    record(clEnqueueSVMMemcpy, [](Accepted c, Bool blocks, void* to, const void* from, size_t bytes, auto...) {
        copySvm(c, blocks, to, from, bytes);
    });
    record(clEnqueueSVMMemFill, [](Accepted c, void*, const void*, size_t, size_t bytes, auto...) { fill(c, bytes); });
    record(clEnqueueSVMMap, [](Accepted c, Bool blocks, Flags flags, void* pointer, size_t bytes, auto...) {
        map(c, nullptr, Memory::kSvm, blocks, flags, bytes, pointer);
    });
    record(clEnqueueSVMUnmap, [](Accepted c, void* pointer, auto...) { unmap(c, nullptr, pointer); });
    record(
        clEnqueueSVMMigrateMem, [](Accepted c, Uint count, const void** pointers, Sizes sizes, Flags flags, auto...) {
            size_t bytes = 0;
            for (Uint i = 0; i < count; i++)
                bytes += sizes != nullptr && sizes[i] > 0 ? sizes[i] : allocations::svmAround(pointers[i]).value_or(0);
            migrate(c, Memory::kSvm, flags, bytes);
        });
}

}  // namespace

void addHooks() {
    recordBuffers();
    recordImages();
    recordSvm();
}

}  // namespace warpgauge::opencl::transfers
