#include "allocations.h"

#include <cstring>
#include <map>
#include <mutex>
#include <unordered_map>

#include "commands.h"
#include "loaders.h"

namespace warpgauge::opencl::allocations {
namespace {

struct Block {
    int64_t bytes = 0;
    int64_t device = -1;
    Memory memory = Memory::kBuffer;
    Content content = Content::kNone;
    bool isShared = false;
};

struct Object {
    Block block;
    // The client's, and one for each view and each mapping of it.
    int64_t references = 1;
    // A sub-buffer, or an image of a buffer, has no memory of its own.
    Mem viewed = nullptr;
};

std::mutex mutex;
auto& objects = *new std::unordered_map<Mem, Object>();
auto& svm = *new std::map<const char*, Block>();

void describe(Record& record, Work work, const void* address, const Block& block) {
    record.work = work;
    record.device = block.device;
    record.queue = block.isShared ? -1 : 0;
    record.bytes = block.bytes;
    record.allocation = {reinterpret_cast<int64_t>(address), block.memory, block.content};
}

// The free is recorded before the runtime can give its address out again.
void recordFree(Record call, const void* address, const Block& block) {
    call.does = Does::kNoCall;
    describe(call, Work::kFree, address, block);
    records::add(call);
}

// A context's memory belongs to all its devices, of which the first stands for the rest.
Block blockIn(const Runtime& cl, Context context, int64_t bytes, Memory memory, Content content) {
    std::string devices = cl.askBytes(clGetContextInfo, context, kContextDevices);
    Device first = nullptr;
    if (devices.size() >= sizeof(void*)) std::memcpy(static_cast<void*>(&first), devices.data(), sizeof(void*));
    return {bytes, loaders::indexOf(cl, first), memory, content, devices.size() > sizeof(void*)};
}

// Returns whether that freed any memory.
bool dropReference(const Record& call, Mem mem) {
    bool freed = false;
    std::lock_guard lock(mutex);
    for (auto found = objects.find(mem); found != objects.end() && --found->second.references == 0;) {
        Mem viewed = found->second.viewed;
        if (viewed == nullptr) {
            freed = true;
            recordFree(call, found->first, found->second.block);
        }
        objects.erase(found);
        found = objects.find(viewed);
    }
    return freed;
}

void created(const Runtime& cl, Mem mem, Record& record) {
    auto flags = cl.ask<Flags>(clGetMemObjectInfo, mem, kMemFlags);
    auto type = cl.ask<Uint>(clGetMemObjectInfo, mem, kMemType);
    bool isImage = type != kBuffer && type != kPipe;
    Object object;
    object.block = blockIn(cl, cl.ask<Context>(clGetMemObjectInfo, mem, kMemContext),
                           cl.ask<int64_t>(clGetMemObjectInfo, mem, kMemSize),
                           (flags & kAllocateOnHost) != 0 ? Memory::kPinned
                           : isImage                      ? Memory::kImage
                                                          : Memory::kBuffer,
                           (flags & kCopyHostPointer) != 0  ? Content::kCopied
                           : (flags & kUseHostPointer) != 0 ? Content::kHosts
                                                            : Content::kNone);
    object.viewed = cl.ask<Mem>(clGetMemObjectInfo, mem, kMemParent);
    if (object.viewed == nullptr && isImage) object.viewed = cl.ask<Mem>(clGetImageInfo, mem, kImageBuffer);
    if (object.viewed == nullptr) {
        describe(record, Work::kAllocation, mem, object.block);
    } else {
        record.does = Does::kOther;
    }
    std::lock_guard lock(mutex);
    objects[mem] = object;
    auto viewed = objects.find(object.viewed);
    if (viewed != objects.end()) viewed->second.references++;
}

template <typename Function>
void recordCreation(Function function) {
    records::declare(function);
    routes::intercept(function, [=](const Runtime& cl, auto... arguments) {
        in_flight::letGoOfReleased();
        Record record = records::begin(function, Does::kAllocate);
        Mem mem = cl(function, arguments...);
        records::markReturn(record);
        if (mem != nullptr) records::safely([&] { created(cl, mem, record); });
        records::add(record);
        return mem;
    });
}

Status retain(const Runtime& cl, Mem mem) {
    Status status = cl(clRetainMemObject, mem);
    std::lock_guard lock(mutex);
    auto found = objects.find(mem);
    if (status == 0 && found != objects.end()) found->second.references++;
    return status;
}

Status release(const Runtime& cl, Mem mem) {
    // Intel's runtime has an event hold its command's memory.
    in_flight::noteRelease();
    in_flight::letGoOfReleased();
    Record record = records::begin(clReleaseMemObject, Does::kOther);
    if (dropReference(record, mem)) record.does = Does::kFree;
    Status status = cl(clReleaseMemObject, mem);
    records::markReturn(record);
    records::add(record);
    return status;
}

void* allocateSvm(const Runtime& cl, Context context, Flags flags, size_t bytes, Uint alignment) {
    Record record = records::begin(clSVMAlloc, Does::kAllocate);
    void* pointer = cl(clSVMAlloc, context, flags, bytes, alignment);
    records::markReturn(record);
    if (pointer != nullptr)
        records::safely([&] {
            Block block = blockIn(cl, context, static_cast<int64_t>(bytes), Memory::kSvm,
                                  (flags & kFineGrained) != 0 ? Content::kHosts : Content::kNone);
            describe(record, Work::kAllocation, pointer, block);
            std::lock_guard lock(mutex);
            // An enqueued free may have run before its hook could forget the block.
            auto earlier = svm.find(static_cast<char*>(pointer));
            if (earlier != svm.end()) recordFree(record, pointer, earlier->second);
            svm[static_cast<char*>(pointer)] = block;
        });
    records::add(record);
    return pointer;
}

void forgetSvm(const Record& call, const void* pointer) {
    std::lock_guard lock(mutex);
    auto found = svm.find(static_cast<const char*>(pointer));
    if (found == svm.end()) return;
    recordFree(call, pointer, found->second);
    svm.erase(found);
}

void freeSvm(const Runtime& cl, Context context, void* pointer) {
    Record record = records::begin(clSVMFree, Does::kFree);
    forgetSvm(record, pointer);
    cl(clSVMFree, context, pointer);
    records::markReturn(record);
    records::add(record);
}

}  // namespace

void addHooks() {
    recordCreation(clCreateBuffer);
    recordCreation(clCreateBufferWithProperties);
    recordCreation(clCreateSubBuffer);
    recordCreation(clCreateImage);
    recordCreation(clCreateImageWithProperties);
    recordCreation(clCreateImage2D);
    recordCreation(clCreateImage3D);
    recordCreation(clCreatePipe);
    routes::intercept(clRetainMemObject, retain);
    records::declare(clReleaseMemObject);
    routes::intercept(clReleaseMemObject, release);
    records::declare(clSVMAlloc);
    routes::intercept(clSVMAlloc, allocateSvm);
    records::declare(clSVMFree);
    routes::intercept(clSVMFree, freeSvm);
    commands::record(clEnqueueSVMFree,
                     [](commands::Accepted command, Uint count, void** pointers, SvmFreer clientsOwn, auto...) {
                         command.record.does = Does::kFree;
                         // A client's own function calls clSVMFree.
                         for (Uint i = 0; clientsOwn == nullptr && pointers != nullptr && i < count; i++)
                             forgetSvm(command.record, pointers[i]);
                     });
}

void mapped(Mem mem) {
    std::lock_guard lock(mutex);
    auto found = objects.find(mem);
    if (found != objects.end()) found->second.references++;
}

void unmapped(const Record& call, Mem mem) { dropReference(call, mem); }

Memory memoryOf(Mem buffer) {
    std::lock_guard lock(mutex);
    auto found = objects.find(buffer);
    return found != objects.end() ? found->second.block.memory : Memory::kBuffer;
}

std::optional<int64_t> svmAround(const void* pointer) {
    std::lock_guard lock(mutex);
    auto after = svm.upper_bound(static_cast<const char*>(pointer));
    if (after == svm.begin()) return std::nullopt;
    const auto& [start, block] = *std::prev(after);
    return static_cast<const char*>(pointer) < start + block.bytes ? std::optional(block.bytes) : std::nullopt;
}

}  // namespace warpgauge::opencl::allocations
