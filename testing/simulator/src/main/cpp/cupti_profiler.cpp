// CUPTI's range profiler and host library, which 12.1 lacks. Values are played from real exports.
// The structs are the collector's, which the tests compare with NVIDIA's.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>
#include <list>
#include <set>
#include <string>

#include "engine/activity.h"
#include "engine/base.h"
#include "engine/counters.h"
#include "engine/machine.h"
#include "engine/subscriber.h"
#include "profiler_abi.h"

namespace gpusim {
namespace profiling {

// Each is CUPTI_ERROR_ and then its name.
enum : int {
    INVALID_PARAMETER = 1,
    PARAMETER_SIZE_NOT_SUFFICIENT = 10,
    HARDWARE_BUSY = 26,
    UNKNOWN = 999,
};

constexpr const char* kChip = "SIM100";
constexpr const char* kNeedsTwoPasses = "lts__t_sector_hit_rate.pct";
constexpr size_t kImageBytes = 16;
// With this many to a pass, the sets take as many passes as on the real chips.
constexpr size_t kMetricsInAPass = 9;
constexpr const char* kDuration = "gpu__time_duration.sum";
// A pushed range spans wall time. So that values stay exact, only a flush inside it is taken to last.
constexpr double kFlushNanos = 1e6;

struct Launch {
    const char* kernel;
    double nanos;
};

// The launches of a range. They are never freed, as an image may be evaluated at any time.
struct Range {
    const std::vector<Launch>* launches;
    double harnessNanos;
};

// A counter data image is the number of ranges, and then the ranges.
constexpr size_t dataBytes(size_t ranges) { return sizeof(size_t) + ranges * sizeof(Range); }

struct Host {
    std::set<std::string> metrics;
    bool rejectedAName = false;
};

enum class Phase { kEnabled, kConfigured, kStarted, kInRange, kBetweenPasses, kStopped };

struct Profiler {
    Context* context;
    Phase phase = Phase::kEnabled;
    warpgauge::SetConfigParams config{};
    std::vector<Work> kernels{};
    std::vector<std::string> firstPass{};
    size_t passesRun = 0;
    uint64_t flushesBefore = 0;
    uint64_t flushesInside = 0;
};

std::atomic<bool> initialized{false};
std::atomic<Profiler*> enabled{nullptr};

bool endsWith(const std::string& text, const std::string& end) {
    return text.size() >= end.size() && text.compare(text.size() - end.size(), end.size(), end) == 0;
}

// The chip has any well-formed name, but not GB100's paired operations.
bool isKnown(const std::string& metric) {
    return metric.find("__") != std::string::npos && metric.find('.') != std::string::npos &&
           metric.find("2_pred_on") == std::string::npos && (knob("noDramCounter") == 0 || metric != "dram__bytes.sum");
}

// A region adds its launches' sums up, and weights the rest by time. What was never played has no value.
double valueOf(const std::string& metric, const Range& range) {
    double nanos = range.harnessNanos;
    double sum = 0;
    for (const Launch& launch : *range.launches) {
        nanos += launch.nanos;
        sum += counters::of(launch.kernel, metric).value_or(NAN) *
               (endsWith(metric, ".sum") || range.launches->size() == 1 ? 1 : launch.nanos);
    }
    return metric == kDuration           ? nanos
           : endsWith(metric, ".sum")    ? sum
           : range.launches->size() == 1 ? sum * (1 - range.harnessNanos / nanos)
                                         : sum / nanos;
}

size_t passesOf(const Profiler& profiler) { return profiler.config.pConfig[0]; }

Profiler& profilerIn(void* handle, std::initializer_list<Phase> phases, const char* function) {
    if (handle == nullptr || handle != enabled)
        violation(std::string(function) + " was given a profiler that isn't enabled");
    Profiler& profiler = *enabled;
    if (profiler.context->destroyed) violation(std::string(function) + " used the profiler of a destroyed context");
    if (phases.size() > 0 && std::find(phases.begin(), phases.end(), profiler.phase) == phases.end())
        violation(std::string(function) + " was called out of order");
    return profiler;
}

void countInto(Profiler& profiler, std::vector<Work>* kernels) {
    std::lock_guard lock(machine().mutex);
    profiler.context->counted = kernels;
}

bool isBusy() { return enabled != nullptr && !enabled.load()->context->destroyed; }

}  // namespace profiling

#define WARPGAUGE_SIZE_OF(name, Params, last) constexpr size_t sizeFor_##name = WARPGAUGE_STRUCT_SIZE(Params, last);
WARPGAUGE_PROFILER_FUNCTIONS(WARPGAUGE_SIZE_OF)

#define PROFILER_API(name, Params)                                                                 \
    static int name##Body(warpgauge::Params& params);                                              \
    GPUSIM_API int name(warpgauge::Params* params) {                                               \
        if (int fault = injectedFault(#name)) return fault;                                        \
        if (params == nullptr || params->pPriv != nullptr) return profiling::INVALID_PARAMETER;    \
        if (params->structSize != sizeFor_##name) return profiling::PARAMETER_SIZE_NOT_SUFFICIENT; \
        return name##Body(*params);                                                                \
    }                                                                                              \
    static int name##Body([[maybe_unused]] warpgauge::Params& params)

#define PROFILER_IN(...) profiling::profilerIn(params.pRangeProfilerObject, {__VA_ARGS__}, __func__)

using profiling::Phase;

PROFILER_API(cuptiProfilerHostInitialize, HostInitializeParams) {
    if (params.profilerType != warpgauge::kRangeProfilerType || std::strcmp(params.pChipName, profiling::kChip) != 0)
        return profiling::INVALID_PARAMETER;
    params.pHostObject = new profiling::Host();
    return 0;
}

PROFILER_API(cuptiProfilerHostDeinitialize, HostDeinitializeParams) {
    delete static_cast<profiling::Host*>(params.pHostObject);
    return 0;
}

PROFILER_API(cuptiProfilerHostConfigAddMetrics, AddMetricsParams) {
    auto& host = *static_cast<profiling::Host*>(params.pHostObject);
    // The real library does this too.
    if (host.rejectedAName) return profiling::UNKNOWN;
    for (size_t i = 0; i < params.numMetrics; i++) {
        host.rejectedAName = !profiling::isKnown(params.ppMetricNames[i]);
        if (host.rejectedAName) return profiling::INVALID_PARAMETER;
        host.metrics.insert(params.ppMetricNames[i]);
    }
    return 0;
}

PROFILER_API(cuptiProfilerHostGetConfigImageSize, ImageSizeParams) {
    params.configImageSize = profiling::kImageBytes;
    return 0;
}

// An image is its number of passes, over and over.
PROFILER_API(cuptiProfilerHostGetConfigImage, ImageParams) {
    if (params.configImageSize < profiling::kImageBytes) return profiling::INVALID_PARAMETER;
    const auto& metrics = static_cast<profiling::Host*>(params.pHostObject)->metrics;
    size_t passes = (metrics.size() + profiling::kMetricsInAPass - 1) / profiling::kMetricsInAPass +
                    metrics.count(profiling::kNeedsTwoPasses);
    std::memset(params.pConfigImage, static_cast<int>(passes), profiling::kImageBytes);
    return 0;
}

PROFILER_API(cuptiProfilerHostGetNumOfPasses, PassesParams) {
    params.numOfPasses = params.pConfigImage[0];
    return 0;
}

PROFILER_API(cuptiProfilerHostEvaluateToGpuValues, EvaluateParams) {
    size_t ranges = 0;
    std::memcpy(&ranges, params.pCounterDataImage, sizeof ranges);
    if (params.rangeIndex >= ranges) return profiling::INVALID_PARAMETER;
    profiling::Range range{};
    std::memcpy(&range, params.pCounterDataImage + profiling::dataBytes(params.rangeIndex), sizeof range);
    for (size_t i = 0; i < params.numMetrics; i++) {
        bool collected = static_cast<profiling::Host*>(params.pHostObject)->metrics.count(params.ppMetricNames[i]) != 0;
        params.pMetricValues[i] = collected ? profiling::valueOf(params.ppMetricNames[i], range) : NAN;
    }
    return 0;
}

PROFILER_API(cuptiProfilerInitialize, InitializeParams) {
    profiling::initialized = true;
    return 0;
}

PROFILER_API(cuptiDeviceGetChipName, ChipNameParams) {
    if (!profiling::initialized) violation("the profiler was used before cuptiProfilerInitialize");
    params.pChipName = profiling::kChip;
    return params.deviceIndex < machine().devices.size() ? 0 : profiling::INVALID_PARAMETER;
}

PROFILER_API(cuptiProfilerGetCounterAvailability, AvailabilityParams) {
    if (profiling::isBusy()) return profiling::HARDWARE_BUSY;
    if (params.pCounterAvailabilityImage != nullptr)
        std::memset(params.pCounterAvailabilityImage, 1, params.counterAvailabilityImageSize);
    params.counterAvailabilityImageSize = profiling::kImageBytes;
    return 0;
}

PROFILER_API(cuptiRangeProfilerEnable, EnableParams) {
    auto* context = static_cast<Context*>(params.ctx);
    if (!profiling::initialized || context == nullptr || context->destroyed)
        violation("the range profiler was enabled too early, or on no live context");
    if (profiling::isBusy()) return profiling::HARDWARE_BUSY;
    params.pRangeProfilerObject = profiling::enabled = new profiling::Profiler{context};
    return 0;
}

PROFILER_API(cuptiRangeProfilerGetCounterDataSize, DataSizeParams) {
    PROFILER_IN(Phase::kEnabled);
    params.counterDataSize = profiling::dataBytes(params.maxNumOfRanges);
    return params.maxNumRangeTreeNodes >= params.maxNumOfRanges && params.numMetrics > 0 ? 0
                                                                                         : profiling::INVALID_PARAMETER;
}

PROFILER_API(cuptiRangeProfilerCounterDataImageInitialize, DataInitializeParams) {
    PROFILER_IN(Phase::kEnabled);
    std::memset(params.pCounterData, 0, params.counterDataSize);
    return 0;
}

PROFILER_API(cuptiRangeProfilerSetConfig, SetConfigParams) {
    profiling::Profiler& profiler = PROFILER_IN(Phase::kEnabled);
    if (params.counterDataImageSize < profiling::dataBytes(params.maxRangesPerPass) || params.numNestingLevels != 1 ||
        (params.range == warpgauge::kUserRange && params.replayMode == warpgauge::kKernelReplay))
        return profiling::INVALID_PARAMETER;
    profiler.config = params;
    profiler.phase = Phase::kConfigured;
    return 0;
}

PROFILER_API(cuptiRangeProfilerStart, ProfilerParams) {
    profiling::Profiler& profiler = PROFILER_IN(Phase::kConfigured, Phase::kBetweenPasses);
    profiler.phase = Phase::kStarted;
    profiler.kernels.clear();
    return 0;
}

// Automatic ranges too are made only inside a pushed one.
PROFILER_API(cuptiRangeProfilerPushRange, PushRangeParams) {
    profiling::Profiler& profiler = PROFILER_IN(Phase::kStarted);
    profiler.flushesBefore = activity::flushCount();
    profiler.phase = Phase::kInRange;
    profiling::countInto(profiler, &profiler.kernels);
    return 0;
}

PROFILER_API(cuptiRangeProfilerPopRange, ProfilerParams) {
    profiling::Profiler& profiler = PROFILER_IN(Phase::kInRange);
    profiler.flushesInside += activity::flushCount() - profiler.flushesBefore;
    profiler.phase = Phase::kStarted;
    profiling::countInto(profiler, nullptr);
    return 0;
}

PROFILER_API(cuptiRangeProfilerStop, StopParams) {
    profiling::Profiler& profiler = PROFILER_IN(Phase::kStarted);
    profiling::countInto(profiler, nullptr);
    std::vector<std::string> names;
    for (const Work& work : profiler.kernels) names.emplace_back(work.kernel.name);
    if (profiler.passesRun++ == 0) profiler.firstPass = names;
    params.isAllPassSubmitted =
        profiler.config.replayMode == warpgauge::kKernelReplay || profiler.passesRun == profiling::passesOf(profiler);
    profiler.phase = params.isAllPassSubmitted ? Phase::kStopped : Phase::kBetweenPasses;
    if (names != profiler.firstPass) return profiling::UNKNOWN;
    return 0;
}

PROFILER_API(cuptiRangeProfilerDecodeData, DecodeParams) {
    profiling::Profiler& profiler = PROFILER_IN(Phase::kStopped);
    std::unique_lock lock(machine().mutex);
    int64_t readyAt = profiler.context->readyAt;
    lock.unlock();
    sleepUntil(readyAt);
    bool perKernel = profiler.config.range == warpgauge::kAutoRange;
    static auto* everCounted = new std::list<std::vector<profiling::Launch>>();
    std::vector<profiling::Range> ranges;
    if (!perKernel) ranges.push_back({&everCounted->emplace_back(), profiler.flushesInside * profiling::kFlushNanos});
    for (const Work& work : profiler.kernels) {
        if (perKernel) ranges.push_back({&everCounted->emplace_back(), 0});
        everCounted->back().push_back({work.kernel.name, static_cast<double>(work.nanos)});
    }
    size_t kept = std::min(ranges.size(), profiler.config.maxRangesPerPass);
    params.numOfRangeDropped = ranges.size() - kept;
    std::memcpy(profiler.config.pCounterDataImage, &kept, sizeof kept);
    if (kept > 0)
        std::memcpy(profiler.config.pCounterDataImage + profiling::dataBytes(0), ranges.data(),
                    kept * sizeof ranges[0]);
    return 0;
}

PROFILER_API(cuptiRangeProfilerGetCounterDataInfo, DataInfoParams) {
    std::memcpy(&params.numTotalRanges, params.pCounterDataImage, sizeof params.numTotalRanges);
    return 0;
}

PROFILER_API(cuptiRangeProfilerDisable, ProfilerParams) {
    profiling::countInto(PROFILER_IN(), nullptr);
    delete profiling::enabled.exchange(nullptr);
    return 0;
}

}  // namespace gpusim
