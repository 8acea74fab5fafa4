// The part of CUPTI's range profiler and host interface that counters use, as of CUDA 12.6 Update 2. Later versions
// append fields, and go by structSize. The tests compare it with NVIDIA's headers.
#pragma once

#include "nvidia_abi.h"

namespace warpgauge {

constexpr int kRangeProfilerType = 0;
constexpr int kAutoRange = 1;
constexpr int kUserRange = 2;
constexpr int kKernelReplay = 2;
constexpr int kUserReplay = 3;

struct InitializeParams {
    size_t structSize;
    void* pPriv;
};

struct ChipNameParams {
    size_t structSize;
    void* pPriv;
    size_t deviceIndex;
    const char* pChipName;
};

struct AvailabilityParams {
    size_t structSize;
    void* pPriv;
    Context ctx;
    size_t counterAvailabilityImageSize;
    uint8_t* pCounterAvailabilityImage;
};

struct HostInitializeParams {
    size_t structSize;
    void* pPriv;
    int profilerType;
    const char* pChipName;
    const uint8_t* pCounterAvailabilityImage;
    void* pHostObject;
};

struct HostDeinitializeParams {
    size_t structSize;
    void* pPriv;
    void* pHostObject;
};

struct AddMetricsParams {
    size_t structSize;
    void* pPriv;
    void* pHostObject;
    const char** ppMetricNames;
    size_t numMetrics;
};

struct ImageSizeParams {
    size_t structSize;
    void* pPriv;
    void* pHostObject;
    size_t configImageSize;
};

struct ImageParams {
    size_t structSize;
    void* pPriv;
    void* pHostObject;
    size_t configImageSize;
    uint8_t* pConfigImage;
};

struct PassesParams {
    size_t structSize;
    void* pPriv;
    size_t configImageSize;
    uint8_t* pConfigImage;
    size_t numOfPasses;
};

struct EvaluateParams {
    size_t structSize;
    void* pPriv;
    void* pHostObject;
    const uint8_t* pCounterDataImage;
    size_t counterDataImageSize;
    size_t rangeIndex;
    const char** ppMetricNames;
    size_t numMetrics;
    double* pMetricValues;
};

struct EnableParams {
    size_t structSize;
    void* pPriv;
    Context ctx;
    void* pRangeProfilerObject;
};

struct ProfilerParams {
    size_t structSize;
    void* pPriv;
    void* pRangeProfilerObject;
};

struct DataSizeParams {
    size_t structSize;
    void* pPriv;
    void* pRangeProfilerObject;
    const char** pMetricNames;
    size_t numMetrics;
    size_t maxNumOfRanges;
    uint32_t maxNumRangeTreeNodes;
    size_t counterDataSize;
};

struct DataInitializeParams {
    size_t structSize;
    void* pPriv;
    void* pRangeProfilerObject;
    size_t counterDataSize;
    uint8_t* pCounterData;
};

struct SetConfigParams {
    size_t structSize;
    void* pPriv;
    void* pRangeProfilerObject;
    size_t configSize;
    const uint8_t* pConfig;
    size_t counterDataImageSize;
    uint8_t* pCounterDataImage;
    int range;
    int replayMode;
    size_t maxRangesPerPass;
    uint16_t numNestingLevels;
    uint16_t minNestingLevel;
    size_t passIndex;
    uint16_t targetNestingLevel;
};

struct PushRangeParams {
    size_t structSize;
    void* pPriv;
    void* pRangeProfilerObject;
    const char* pRangeName;
};

struct StopParams {
    size_t structSize;
    void* pPriv;
    void* pRangeProfilerObject;
    size_t passIndex;
    size_t targetNestingLevel;
    uint8_t isAllPassSubmitted;
};

struct DecodeParams {
    size_t structSize;
    void* pPriv;
    void* pRangeProfilerObject;
    size_t numOfRangeDropped;
};

struct DataInfoParams {
    size_t structSize;
    void* pPriv;
    const uint8_t* pCounterDataImage;
    size_t counterDataImageSize;
    size_t numTotalRanges;
};

}  // namespace warpgauge

// A struct's size ends at its last field, without the padding after it.
#define WARPGAUGE_STRUCT_SIZE(Params, last) (offsetof(warpgauge::Params, last) + sizeof(warpgauge::Params::last))

// Each function takes a pointer to its struct, and returns a status. The third name is the struct's last field.
#define WARPGAUGE_PROFILER_FUNCTIONS(P)                                                   \
    P(cuptiProfilerHostInitialize, HostInitializeParams, pHostObject)                     \
    P(cuptiProfilerHostDeinitialize, HostDeinitializeParams, pHostObject)                 \
    P(cuptiProfilerHostConfigAddMetrics, AddMetricsParams, numMetrics)                    \
    P(cuptiProfilerHostGetConfigImageSize, ImageSizeParams, configImageSize)              \
    P(cuptiProfilerHostGetConfigImage, ImageParams, pConfigImage)                         \
    P(cuptiProfilerHostGetNumOfPasses, PassesParams, numOfPasses)                         \
    P(cuptiProfilerHostEvaluateToGpuValues, EvaluateParams, pMetricValues)                \
    P(cuptiProfilerInitialize, InitializeParams, pPriv)                                   \
    P(cuptiDeviceGetChipName, ChipNameParams, pChipName)                                  \
    P(cuptiProfilerGetCounterAvailability, AvailabilityParams, pCounterAvailabilityImage) \
    P(cuptiRangeProfilerEnable, EnableParams, pRangeProfilerObject)                       \
    P(cuptiRangeProfilerGetCounterDataSize, DataSizeParams, counterDataSize)              \
    P(cuptiRangeProfilerCounterDataImageInitialize, DataInitializeParams, pCounterData)   \
    P(cuptiRangeProfilerSetConfig, SetConfigParams, targetNestingLevel)                   \
    P(cuptiRangeProfilerStart, ProfilerParams, pRangeProfilerObject)                      \
    P(cuptiRangeProfilerPushRange, PushRangeParams, pRangeName)                           \
    P(cuptiRangeProfilerPopRange, ProfilerParams, pRangeProfilerObject)                   \
    P(cuptiRangeProfilerStop, StopParams, isAllPassSubmitted)                             \
    P(cuptiRangeProfilerDecodeData, DecodeParams, numOfRangeDropped)                      \
    P(cuptiRangeProfilerGetCounterDataInfo, DataInfoParams, numTotalRanges)               \
    P(cuptiRangeProfilerDisable, ProfilerParams, pRangeProfilerObject)
