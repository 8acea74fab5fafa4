#include "machine.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include "activity.h"
#include "base.h"

namespace gpusim {

namespace {

constexpr int64_t kLaunchLatencyNanos = 4'000;
constexpr int64_t kGapNanos = 1'000;
constexpr size_t kQueueDepth = 1024;
constexpr int64_t kTickNanos = 100'000'000;
constexpr int64_t kTicksPerSecond = 10;

int64_t readyTimeLocked(const Stream& stream) {
    const Context& context = *stream.context;
    if (&stream == &context.defaultStream) return std::max(stream.readyAt, context.blockingStreamsReadyAt);
    return stream.waitsForDefault ? std::max(stream.readyAt, context.defaultStream.readyAt) : stream.readyAt;
}

void countKernelTime(Device& device, int64_t start, int64_t end) {
    device.kernelNanos += end - start;
    auto& ticks = device.kernelNanosByTick;
    ticks.erase(ticks.begin(), ticks.lower_bound(now() / kTickNanos - kTicksPerSecond));
    // A kernel that never ends is counted for its first minute.
    end = std::min(end, start + 60 * kTicksPerSecond * kTickNanos);
    for (int64_t tick = start / kTickNanos; tick * kTickNanos < end; tick++) {
        ticks[tick] += std::min(end, (tick + 1) * kTickNanos) - std::max(start, tick * kTickNanos);
    }
}

// A block has a multiprocessor to itself. Copies within the device and memsets use them all.
int multiprocessorsFor(const Work& work) {
    if (work.kind != KIND_CONCURRENT_KERNEL) return kMultiprocessors;
    double blocks = 1.0 * work.kernel.gridX * work.kernel.gridY * work.kernel.gridZ;
    return static_cast<int>(std::clamp<double>(blocks, 1, kMultiprocessors));
}

int64_t scheduleCompute(Device& device, const Context& context, const Work& work, int64_t earliest) {
    auto& readyAt = device.multiprocessorsReadyAt;
    int needed = multiprocessorsFor(work);
    // Contexts take turns on a device.
    if (std::exchange(device.lastToCompute, &context) != &context) readyAt.fill(device.computeReadyAt);
    int64_t start = std::max(earliest, readyAt[needed - 1] + kGapNanos);
    int64_t end = start + work.nanos;
    // It takes those that came free last, so that one stream's queue leaves the others to other streams.
    auto busy = std::upper_bound(readyAt.begin(), readyAt.end(), start - kGapNanos);
    std::fill(busy - needed, busy, end);
    std::rotate(busy - needed, busy, std::upper_bound(busy, readyAt.end(), end));
    if (work.kind == KIND_CONCURRENT_KERNEL && end > device.computeReadyAt)
        countKernelTime(device, std::max(start, device.computeReadyAt), end);
    device.computeReadyAt = readyAt.back();
    return start;
}

// Reserves room for the work, and returns when it starts. Each direction of the link has an engine of its own.
int64_t schedule(const Context& context, const Work& work, int64_t earliest) {
    Device& device = machine().devices[context.device];
    uint8_t direction = work.copy.copyKind;
    if (direction != MEMCPY_KIND_HTOD && direction != MEMCPY_KIND_DTOH)
        return scheduleCompute(device, context, work, earliest);
    int64_t& engine = device.copyReadyAt[direction == MEMCPY_KIND_DTOH];
    int64_t start = std::max(earliest, engine + kGapNanos);
    engine = start + work.nanos;
    return start;
}

// As in CUDA, the list ends at the first entry that isn't a board.
std::vector<int> visibleBoards() {
    std::vector<int> boards;
    const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
    std::istringstream list(visible != nullptr ? visible : "");
    for (int board = 0; visible == nullptr && board < knob("devices", 1); board++) boards.push_back(board);
    for (int board = 0; list >> board && board >= 0 && board < knob("devices", 1); list.ignore())
        boards.push_back(board);
    return boards;
}

template <typename Record>
Record transferRecord(const Work& work) {
    Record record{};
    record.bytes = work.copy.bytes;
    return record;
}

}  // namespace

Machine& machine() {
    static Machine* only = [] {
        auto* created = new Machine();
        for (int board : visibleBoards()) created->devices.emplace_back().board = board;
        return created;
    }();
    return *only;
}

std::vector<Context*>& contextStack() {
    thread_local std::vector<Context*> stack;
    return stack;
}

Context* currentContext() { return contextStack().empty() ? nullptr : contextStack().back(); }

void deviceUuid(int device, uint8_t* sixteenBytes) {
    std::memcpy(sixteenBytes, "simulated-gpu-0", 16);
    sixteenBytes[15] = static_cast<uint8_t>(machine().devices[device].board);
}

int64_t readyTime(const Stream& stream) {
    std::lock_guard lock(machine().mutex);
    return readyTimeLocked(stream);
}

void submit(Stream& stream, const Work& work, uint32_t correlation, uint32_t graph) {
    std::unique_lock lock(machine().mutex);
    if (stream.capture != nullptr) {
        stream.capture->push_back(work);
        return;
    }
    Context& context = *stream.context;
    int64_t start = schedule(context, work, std::max(now() + kLaunchLatencyNanos, readyTimeLocked(stream) + kGapNanos));
    int64_t end = start + work.nanos;
    stream.readyAt = end;
    context.readyAt = std::max(context.readyAt, end);
    if (context.primary != nullptr) context.primary->readyAt = std::max(context.primary->readyAt, end);
    if (stream.waitsForDefault) context.blockingStreamsReadyAt = std::max(context.blockingStreamsReadyAt, end);
    if (work.kind == KIND_CONCURRENT_KERNEL && spend("fault")) context.stickyError = ILLEGAL_ADDRESS;

    bool counted = work.kind == KIND_CONCURRENT_KERNEL && context.counted != nullptr;
    if (counted) context.counted->push_back(work);
    int64_t roomAt = 0;
    context.inFlight.push_back(end);
    if (context.inFlight.size() > kQueueDepth) {
        roomAt = context.inFlight.front();
        context.inFlight.pop_front();
    }
    lock.unlock();
    record(work, context, stream.id, correlation, graph, start, end, !counted || knob("timesUnderCounters") != 0);
    sleepUntil(roomAt);
}

void record(const Work& work, const Context& context, uint32_t stream, uint32_t correlation, uint32_t graph,
            int64_t start, int64_t end, bool timed) {
    if (!activity::isEnabled(work.kind)) return;
    uint64_t from = stamp(start);
    uint64_t to = from + (end - start);
    if (work.kind == KIND_CONCURRENT_KERNEL) {
        to = from + (end - start) * knob("stretchPercent", 100) / 100;
        if (!timed || spend("zeroTimes")) from = to = 0;
        if (spend("reverseTimes")) std::swap(from, to);
    }
    auto emit = [&](auto record) {
        record.kind = work.kind;
        record.start = from;
        record.end = to;
        record.deviceId = context.device;
        record.contextId = context.id;
        record.streamId = stream;
        record.correlationId = correlation;
        record.graphId = graph;
        activity::emit(record, end);
    };
    if (work.kind == KIND_CONCURRENT_KERNEL) emit(work.kernel);
    if (work.kind == KIND_MEMCPY) emit(work.copy);
    if (work.kind == KIND_MEMSET) emit(transferRecord<MemsetRecord>(work));
    if (work.kind == KIND_MEMCPY2) {
        auto peer = transferRecord<PeerCopyRecord>(work);
        peer.copyKind = MEMCPY_KIND_PTOP;
        peer.srcKind = peer.dstKind = MEMORY_KIND_DEVICE;
        emit(peer);
    }
}

int64_t kernelNanosSoFar(int ordinal) {
    std::lock_guard lock(machine().mutex);
    const Device& device = machine().devices[ordinal];
    return std::max<int64_t>(0, device.kernelNanos - std::max<int64_t>(0, device.computeReadyAt - now()));
}

unsigned utilizationPercent(int device) {
    std::lock_guard lock(machine().mutex);
    const auto& ticks = machine().devices[device].kernelNanosByTick;
    int64_t current = now() / kTickNanos;
    int64_t busy = 0;
    for (auto tick = ticks.lower_bound(current - kTicksPerSecond); tick != ticks.lower_bound(current); ++tick) {
        busy += tick->second;
    }
    return static_cast<unsigned>(100 * busy / (kTicksPerSecond * kTickNanos));
}

}  // namespace gpusim
