// Whether kernels keep their timestamps while the range profiler runs, and with what code it refuses to.
#include <cupti_profiler_host.h>
#include <cupti_profiler_target.h>
#include <cupti_range_profiler.h>
#include <cupti_target.h>

#include <vector>

#include "probe.h"

#define PARAMS(Name, variable)        \
    CUpti_##Name##_Params variable{}; \
    variable.structSize = CUpti_##Name##_Params_STRUCT_SIZE

namespace {

const char* metrics[] = {"sm__cycles_active.avg.pct_of_peak_sustained_elapsed"};

std::vector<uint8_t> configImage(CUcontext context) {
    PARAMS(Device_GetChipName, chip);
    MUST(cuptiDeviceGetChipName, &chip);
    PARAMS(Profiler_GetCounterAvailability, availability);
    availability.ctx = context;
    MUST(cuptiProfilerGetCounterAvailability, &availability);
    std::vector<uint8_t> available(availability.counterAvailabilityImageSize);
    availability.pCounterAvailabilityImage = available.data();
    MUST(cuptiProfilerGetCounterAvailability, &availability);

    PARAMS(Profiler_Host_Initialize, host);
    host.profilerType = CUPTI_PROFILER_TYPE_RANGE_PROFILER;
    host.pChipName = chip.pChipName;
    host.pCounterAvailabilityImage = available.data();
    MUST(cuptiProfilerHostInitialize, &host);
    PARAMS(Profiler_Host_ConfigAddMetrics, add);
    add.pHostObject = host.pHostObject;
    add.ppMetricNames = metrics;
    add.numMetrics = 1;
    MUST(cuptiProfilerHostConfigAddMetrics, &add);
    PARAMS(Profiler_Host_GetConfigImageSize, size);
    size.pHostObject = host.pHostObject;
    MUST(cuptiProfilerHostGetConfigImageSize, &size);
    std::vector<uint8_t> image(size.configImageSize);
    PARAMS(Profiler_Host_GetConfigImage, get);
    get.pHostObject = host.pHostObject;
    get.configImageSize = image.size();
    get.pConfigImage = image.data();
    MUST(cuptiProfilerHostGetConfigImage, &get);
    return image;
}

std::vector<uint8_t> counterData(CUpti_RangeProfiler_Object* profiler) {
    PARAMS(RangeProfiler_GetCounterDataSize, size);
    size.pRangeProfilerObject = profiler;
    size.pMetricNames = metrics;
    size.numMetrics = size.maxNumOfRanges = size.maxNumRangeTreeNodes = 1;
    MUST(cuptiRangeProfilerGetCounterDataSize, &size);
    std::vector<uint8_t> data(size.counterDataSize);
    PARAMS(RangeProfiler_CounterDataImage_Initialize, initialize);
    initialize.pRangeProfilerObject = profiler;
    initialize.counterDataSize = data.size();
    initialize.pCounterData = data.data();
    MUST(cuptiRangeProfilerCounterDataImageInitialize, &initialize);
    return data;
}

void profileOneRange(CUpti_RangeProfiler_Object* profiler) {
    PARAMS(RangeProfiler_Start, start);
    PARAMS(RangeProfiler_PushRange, push);
    PARAMS(RangeProfiler_PopRange, pop);
    PARAMS(RangeProfiler_Stop, stop);
    start.pRangeProfilerObject = push.pRangeProfilerObject = profiler;
    pop.pRangeProfilerObject = stop.pRangeProfilerObject = profiler;
    push.pRangeName = "probe";
    MUST(cuptiRangeProfilerStart, &start);
    MUST(cuptiRangeProfilerPushRange, &push);
    for (int i = 0; i < 3; i++) spin(100'000);
    MUST(cuptiRangeProfilerPopRange, &pop);
    MUST(cuptiRangeProfilerStop, &stop);
}

}  // namespace

void probeCounters() {
    subscribe();
    registerBuffers(0);
    MUST(cuptiActivityEnable, CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
    CUcontext context = startCuda();
    PARAMS(Profiler_Initialize, initialize);
    MUST(cuptiProfilerInitialize, &initialize);
    std::vector<uint8_t> image = configImage(context);
    PARAMS(RangeProfiler_Enable, enable);
    enable.ctx = context;
    MUST(cuptiRangeProfilerEnable, &enable);
    std::vector<uint8_t> data = counterData(enable.pRangeProfilerObject);

    PARAMS(RangeProfiler_SetConfig, config);
    config.pRangeProfilerObject = enable.pRangeProfilerObject;
    config.configSize = image.size();
    config.pConfig = image.data();
    config.counterDataImageSize = data.size();
    config.pCounterDataImage = data.data();
    config.range = CUPTI_UserRange;
    config.replayMode = CUPTI_UserReplay;
    config.maxRangesPerPass = config.numNestingLevels = config.minNestingLevel = config.targetNestingLevel = 1;
    MUST(cuptiRangeProfilerSetConfig, &config);
    profileOneRange(enable.pRangeProfilerObject);

    MUST(cuCtxSynchronize);
    MUST(cuptiActivityFlushAll, CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
    std::printf("3 kernels under the range profiler gave %d records, of which %d had no times\n", seen.kernels,
                seen.kernelsWithoutTimes);
    PARAMS(RangeProfiler_Disable, disable);
    disable.pRangeProfilerObject = enable.pRangeProfilerObject;
    MUST(cuptiRangeProfilerDisable, &disable);
}
