// NVIDIA's real declarations, and the means to compare others with them at compile time.
#pragma once

#include <cuda.h>
#include <cuda_runtime_api.h>
#include <cupti.h>
#include <nvml.h>
#if CUDA_VERSION >= 12090
#include <cupti_profiler_host.h>
#include <cupti_range_profiler.h>
#include <cupti_target.h>
#endif

#include <cstddef>
#include <type_traits>

// These names are symbols of their own, which newer headers redirect.
#undef cuDeviceGetUuid
#undef cuEventElapsedTime

// The structs that each version of CUPTI delivers.
namespace real {
#if CUDA_VERSION < 12090
using KernelRecord = CUpti_ActivityKernel9;
using MemcpyRecord = CUpti_ActivityMemcpy5;
using MemoryRecord = CUpti_ActivityMemory3;
using SyncRecord = CUpti_ActivitySynchronization;
using OverheadRecord = CUpti_ActivityOverhead;
using JitRecord = CUpti_ActivityJit;
#else
#if CUDA_VERSION < 13000
using KernelRecord = CUpti_ActivityKernel9;
#else
using KernelRecord = CUpti_ActivityKernel11;
using SubscriberParams = CUpti_SubscriberParams;
using SubscriberArguments = CUpti_SubscriberParams;
#endif
using MemcpyRecord = CUpti_ActivityMemcpy6;
using MemoryRecord = CUpti_ActivityMemory4;
using SyncRecord = CUpti_ActivitySynchronization2;
using OverheadRecord = CUpti_ActivityOverhead3;
using JitRecord = CUpti_ActivityJit2;
using StateData = decltype(CUpti_StateData::notification);
using StateArguments = StateData;
static_assert(offsetof(CUpti_StateData, notification) == 0);
#endif
using PeerCopyRecord = CUpti_ActivityMemcpyPtoP4;
using MemsetRecord = CUpti_ActivityMemset4;
using ApiRecord = CUpti_ActivityAPI;
using MarkerRecord = CUpti_ActivityMarker2;
using CallbackData = CUpti_CallbackData;
using CallbackArguments = CUpti_CallbackData;
using ResourceData = CUpti_ResourceData;
using ResourceArguments = CUpti_ResourceData;
using Dimensions = dim3;
using DeviceProperties = cudaDeviceProp;
using UtilizationReading = nvmlUtilization_t;
using MemoryReading = nvmlMemory_v2_t;
#if CUDA_VERSION >= 12090
using FanReading = nvmlFanSpeedInfo_t;
#endif

template <typename Params>
Params paramsOf(CUptiResult (*)(Params*));
template <auto function>
using ParamsOf = decltype(paramsOf(function));
}  // namespace real

#define LIES_AT(Struct, field, offset, bytes) (offsetof(Struct, field) == (offset) && sizeof(Struct::field) == (bytes))
#define SAME_FIELD(Ours, Real, field) LIES_AT(Real, field, offsetof(Ours, field), sizeof(Ours::field))

// Whether two types are passed alike. Enums are their integers, and a struct or void behind a pointer is opaque.
template <typename Ours, typename Real>
struct SameAbi;

template <typename T>
constexpr bool isOpaque = std::is_void_v<T> || std::is_class_v<T>;

template <typename Ours, typename Real>
constexpr bool sameValue() {
    if constexpr (std::is_pointer_v<Ours> && std::is_pointer_v<Real>) {
        return SameAbi<std::remove_cv_t<std::remove_pointer_t<Ours>>,
                       std::remove_cv_t<std::remove_pointer_t<Real>>>::value;
    } else if constexpr (isOpaque<Ours> || isOpaque<Real>) {
        return isOpaque<Ours> && isOpaque<Real>;
    } else {
        return std::is_pointer_v<Ours> == std::is_pointer_v<Real> && sizeof(Ours) == sizeof(Real) &&
               std::is_floating_point_v<Ours> == std::is_floating_point_v<Real>;
    }
}

template <typename Ours, typename Real>
struct SameAbi : std::bool_constant<sameValue<Ours, Real>()> {};

template <typename OurResult, typename... Ours, typename RealResult, typename... Reals>
struct SameAbi<OurResult(Ours...), RealResult(Reals...)> {
    static constexpr bool compare() {
        if constexpr (sizeof...(Ours) == sizeof...(Reals)) {
            return sameValue<OurResult, RealResult>() && (sameValue<Ours, Reals>() && ...);
        } else {
            return false;
        }
    }
    static constexpr bool value = compare();
};

template <typename Ours, typename Real>
constexpr bool sameAbi = SameAbi<Ours, Real>::value;
