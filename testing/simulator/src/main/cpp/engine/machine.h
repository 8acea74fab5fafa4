// The simulated GPUs: their contexts, streams and memory, and when each piece of work runs.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "records.h"

namespace gpusim {

// Each is CUDA_ERROR_ and then its name.
enum : int {
    INVALID_VALUE = 1,
    OUT_OF_MEMORY = 2,
    NOT_INITIALIZED = 3,
    NO_DEVICE = 100,
    INVALID_DEVICE = 101,
    INVALID_IMAGE = 200,
    INVALID_CONTEXT = 201,
    FILE_NOT_FOUND = 301,
    INVALID_HANDLE = 400,
    ILLEGAL_STATE = 401,
    NOT_FOUND = 500,
    NOT_READY = 600,
    ILLEGAL_ADDRESS = 700,
};

constexpr const char* kDeviceName = "Simulated GPU";
constexpr uint64_t kDeviceBytes = uint64_t{16} << 30;
// No host pointer lies this high.
constexpr uint64_t kFirstDeviceAddress = uint64_t{1} << 60;
constexpr int kMultiprocessors = 40;
constexpr int kMemoryKilohertz = 6'250'000;
constexpr int kMemoryBusBits = 256;
constexpr double kPeakBytesPerNano = 2 * 1e-6 * kMemoryKilohertz * kMemoryBusBits / 8;
constexpr double kLinkBytesPerNano = 24;

// A kernel, copy or memset. A graph keeps these and runs them again.
struct Work {
    uint32_t kind = 0;
    int64_t nanos = 0;
    KernelRecord kernel{};
    MemcpyRecord copy{};
};

struct Context;

struct Stream {
    Context* context = nullptr;
    uint32_t id = 0;
    bool waitsForDefault = true;
    int64_t readyAt = 0;
    std::vector<Work>* capture = nullptr;
    bool capturesGlobally = false;
};

// Never freed, so that use after destruction is noticed.
struct Context {
    uint32_t id = 0;
    int device = 0;
    bool destroyed = false;
    // From when the call that destroys it has been entered.
    bool dying = false;
    // A kernel that faults leaves its error to every later call on the context.
    int stickyError = 0;
    // A green context's primary, whose wait covers its work too, and the one thread that may have it current.
    Context* primary = nullptr;
    const void* user = nullptr;
    int captures = 0;
    int synchronizers = 0;
    int64_t readyAt = 0;
    int64_t blockingStreamsReadyAt = 0;
    Stream defaultStream;
    std::deque<int64_t> inFlight;
    // While the range profiler runs, kernels are added here.
    std::vector<Work>* counted = nullptr;
};

struct Device {
    // Its place among all the boards, which CUDA_VISIBLE_DEVICES can make differ from its ordinal.
    int board = 0;
    int contexts = 0;
    int64_t kernelNanos = 0;
    Context* primary = nullptr;
    int primaryUsers = 0;
    uint64_t usedBytes = 0;
    int64_t computeReadyAt = 0;
    // When each multiprocessor is next free, in ascending order.
    std::array<int64_t, kMultiprocessors> multiprocessorsReadyAt{};
    const Context* lastToCompute = nullptr;
    int64_t copyReadyAt[2] = {0, 0};
    // The nanoseconds of kernels in each tenth of a second, for NVML.
    std::map<int64_t, int64_t> kernelNanosByTick;
};

struct Allocation {
    uint64_t bytes;
    uint32_t memoryKind;
    Context* context;
    // A mapping's memory belongs to its handle, so neither a free nor the end of a context releases it.
    bool isMapping = false;
};

struct Machine {
    std::mutex mutex;
    bool initialized = false;
    std::vector<Device> devices;
    std::map<uint64_t, Allocation> allocations;
    uint32_t nextId = 1;
    int globalCaptures = 0;
};

Machine& machine();

// The calling thread's stack of contexts. Its top is the current one.
std::vector<Context*>& contextStack();
Context* currentContext();

void deviceUuid(int device, uint8_t* sixteenBytes);

// Queues the work, or adds it to the stream's capture. Like the driver, it blocks while too much is in flight.
void submit(Stream& stream, const Work& work, uint32_t correlation, uint32_t graph = 0);

// Returns when all the work that the stream has, or must wait for, will have ended.
int64_t readyTime(const Stream& stream);

// Emits the record of work that runs between these times.
void record(const Work& work, const Context& context, uint32_t stream, uint32_t correlation, uint32_t graph,
            int64_t start, int64_t end, bool timed = true);

unsigned utilizationPercent(int device);
int64_t kernelNanosSoFar(int device);

}  // namespace gpusim
