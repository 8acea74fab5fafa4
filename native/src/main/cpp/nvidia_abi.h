// The part of the driver's and CUPTI's binary interface that the collector uses. It is the same from CUDA 12.1 to
// 13.x, and the tests compare it with NVIDIA's headers.
#pragma once

#include <cstddef>
#include <cstdint>

namespace warpgauge {

using Context = void*;
using Stream = void*;
using Subscriber = void*;

constexpr uint32_t kDriverDomain = 1;
constexpr uint32_t kResourceDomain = 3;
constexpr uint32_t kStateDomain = 6;
constexpr uint32_t kContextCreated = 1;
constexpr uint32_t kContextDestroyStarting = 2;
constexpr uint32_t kStreamDestroyStarting = 4;
constexpr uint32_t kFatalError = 1;
constexpr uint32_t kApiEnter = 0;
constexpr int kZeroedBufferAttribute = 5;
constexpr int kPerThreadBufferAttribute = 9;
constexpr uint32_t kFlushForced = 1;
constexpr uint32_t kDeviceLaunchFlag = 4;
constexpr int kRelaxedCapture = 2;
constexpr int kSystemThreadIds = 1;
constexpr int kInvalidParameter = 1;
constexpr int kParameterTooSmall = 10;

// With these results, cuStreamEndCapture leaves the capture open.
constexpr int kCaptureUnmatched = 903;
constexpr int kCaptureWrongThread = 908;

struct CallbackData {
    uint32_t callbackSite;
    const char* functionName;
    const void* functionParams;
    void* functionReturnValue;
    const char* symbolName;
    Context context;
    uint32_t contextUid;
    uint64_t* correlationData;
    uint32_t correlationId;
};

struct ResourceData {
    Context context;
    Stream resourceHandle;
};

struct StateData {
    int result;
    const char* message;
};

struct SubscriberParams {
    size_t structSize;
    const char* subscriberName;
    char* oldSubscriberName;
    size_t oldSubscriberSize;
};

using ApiCallback = void (*)(void*, uint32_t, uint32_t, const void*);
using BufferRequested = void (*)(uint8_t**, size_t*, size_t*);
using BufferCompleted = void (*)(Context, uint32_t, uint8_t*, size_t, size_t);

}  // namespace warpgauge

// Each function returns an int status, of which 0 is success.
#define WARPGAUGE_DRIVER_FUNCTIONS(F)                       \
    F(cuInit, (unsigned))                                   \
    F(cuDriverGetVersion, (int*))                           \
    F(cuGetErrorName, (int, const char**))                  \
    F(cuDeviceGetCount, (int*))                             \
    F(cuDeviceGet, (int*, int))                             \
    F(cuDeviceGetName, (char*, int, int))                   \
    F(cuDeviceGetUuid_v2, (void*, int))                     \
    F(cuDeviceTotalMem_v2, (size_t*, int))                  \
    F(cuDeviceGetAttribute, (int*, int, int))               \
    F(cuDevicePrimaryCtxGetState, (int, unsigned*, int*))   \
    F(cuDevicePrimaryCtxRetain, (warpgauge::Context*, int)) \
    F(cuDevicePrimaryCtxRelease_v2, (int))                  \
    F(cuCtxPushCurrent_v2, (warpgauge::Context))            \
    F(cuCtxPopCurrent_v2, (warpgauge::Context*))            \
    F(cuMemGetInfo_v2, (size_t*, size_t*))                  \
    F(cuMemAlloc_v2, (uint64_t*, size_t))                   \
    F(cuMemFree_v2, (uint64_t))                             \
    F(cuMemsetD8_v2, (uint64_t, unsigned char, size_t))     \
    F(cuThreadExchangeStreamCaptureMode, (int*))            \
    F(cuCtxSynchronize, ())

#define WARPGAUGE_CUPTI_FUNCTIONS(F)                                                            \
    F(cuptiGetVersion, (uint32_t*))                                                             \
    F(cuptiGetResultString, (int, const char**))                                                \
    F(cuptiSubscribe, (warpgauge::Subscriber*, warpgauge::ApiCallback, void*))                  \
    F(cuptiUnsubscribe, (warpgauge::Subscriber))                                                \
    F(cuptiEnableCallback, (uint32_t, warpgauge::Subscriber, uint32_t, uint32_t))               \
    F(cuptiGetCallbackName, (uint32_t, uint32_t, const char**))                                 \
    F(cuptiGetContextId, (warpgauge::Context, uint32_t*))                                       \
    F(cuptiGetDeviceId, (warpgauge::Context, uint32_t*))                                        \
    F(cuptiGetStreamIdEx, (warpgauge::Context, warpgauge::Stream, uint8_t, uint32_t*))          \
    F(cuptiGetTimestamp, (uint64_t*))                                                           \
    F(cuptiSetThreadIdType, (int))                                                              \
    F(cuptiActivitySetAttribute, (int, size_t*, void*))                                         \
    F(cuptiActivityRegisterCallbacks, (warpgauge::BufferRequested, warpgauge::BufferCompleted)) \
    F(cuptiActivityEnable, (int))                                                               \
    F(cuptiActivityDisable, (int))                                                              \
    F(cuptiActivityFlushAll, (uint32_t))                                                        \
    F(cuptiActivityGetNextRecord, (uint8_t*, size_t, void**))                                   \
    F(cuptiActivityGetNumDroppedRecords, (warpgauge::Context, uint32_t, size_t*))

#define WARPGAUGE_OPTIONAL_CUPTI_FUNCTIONS(F)             \
    F(cuptiActivityEnableDriverApi, (uint32_t, uint8_t))  \
    F(cuptiActivityEnableRuntimeApi, (uint32_t, uint8_t)) \
    F(cuptiSubscribe_v2, (warpgauge::Subscriber*, warpgauge::ApiCallback, void*, warpgauge::SubscriberParams*))
