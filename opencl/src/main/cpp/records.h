// What the recorder has seen, on its way to the thread that decodes. RecordBlock.java reads the numbers given here.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "opencl_abi.h"

namespace warpgauge::opencl {

// A record of kNoCall adds to the record of another call.
enum class Does : int64_t {
    kOther,
    kLaunch,
    kBlockingCopy,
    kQueuedCopy,
    kFill,
    kFinish,
    kWaitForEvents,
    kAllocate,
    kFree,
    kNoCall
};
enum class Work : int64_t { kNone, kKernel, kCopy, kMap, kFill, kAllocation, kFree, kBuild };
enum class Memory : int64_t { kPageable, kPinned, kBuffer, kImage, kSvm };
enum class Direction : int64_t { kToDevice, kToHost, kOnDevice, kOnHost };
// Where an allocation's content comes from. The runtime moves that of kHosts whenever it sees fit.
enum class Content : int64_t { kNone, kCopied, kHosts };
// Below zero, it is the error with which a command ended.
enum class Outcome : int64_t { kTimed, kUnprofiled };

// One call, and the work that it gave a device.
struct Record {
    int64_t function = 0;
    Does does = Does::kOther;
    Work work = Work::kNone;
    int64_t correlation = 0;
    int64_t thread = 0;
    int64_t entered = 0;
    int64_t returned = 0;
    // For an allocation or a free, it is -1 if the context has several devices.
    int64_t queue = 0;
    int64_t device = -1;
    Outcome outcome = Outcome::kTimed;
    // On the device's clock: queued, submitted, started and ended.
    std::array<int64_t, 4> times{};
    // A kernel's are those of its local memory.
    int64_t bytes = 0;
    struct Launch {
        int64_t kernel;
        std::array<int64_t, 3> global;
        std::array<int64_t, 3> local;
    };
    struct Copy {
        Direction direction;
        Memory from;
        Memory to;
    };
    struct Allocation {
        int64_t address;
        Memory memory;
        Content content;
    };
    union {
        Launch launch{};
        Copy copy;
        Allocation allocation;
    };
};

static_assert(sizeof(Record) == 22 * sizeof(int64_t));

// What kept records from being made. Trouble.java has the same order, and the words.
enum class Trouble {
    kOverflow,
    kNoMemory,
    kUserEvent,
    kDeviceQueue,
    kExtensionCommand,
    kExtensionAllocation,
    kEarlyQueue,
    kUnknownSvm,
    kLateLoader,
    kOutOfPlace,
    kCount
};

namespace records {

void setMostBytes(size_t bytes);

// Says that calls of this function are recorded.
void declare(int slot, const char* name);

template <int Index, typename Signature>
void declare(Slot<Index, Signature> function) {
    declare(Index, function.name);
}

// Returns the name of a recorded function, or an empty string.
const char* nameOf(int slot);

int64_t thisThread() noexcept;
int64_t nextCorrelation() noexcept;

// Has the calling thread's stack noted for each call from now on.
void noteStacksWith(void (*noter)(uint32_t correlation));

// Returns the record of a call that is about to be passed on.
Record begin(int slot, Does does) noexcept;

template <int Index, typename Signature>
Record begin(Slot<Index, Signature>, Does does) noexcept {
    return begin(Index, does);
}

void markReturn(Record& record) noexcept;

// Keeps a record, unless too many are waiting.
void add(const Record& record) noexcept;

// Keeps the records of commands that have ended. These took as much memory before, so they are never refused.
void addEnded(const std::vector<Record>& ended);

// Returns the oldest records, up to so many.
std::vector<Record> take(size_t most);
size_t waiting();

void report(Trouble trouble, int64_t count = 1) noexcept;

// Returns how often each trouble has occurred since the last call.
std::vector<int64_t> takeTroubles();

// An exception must not unwind into a client, and what it cut short must not pass for whole.
template <typename Action>
void safely(Action action) noexcept {
    try {
        action();
    } catch (...) {
        report(Trouble::kNoMemory);
    }
}

}  // namespace records
}  // namespace warpgauge::opencl
