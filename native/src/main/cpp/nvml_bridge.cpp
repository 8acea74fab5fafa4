// The native methods of OwnBinding.java.
#include <dlfcn.h>

#include <array>

#include "jni_support.h"
#include "libraries.h"
#include "nvml_abi.h"

using namespace warpgauge;

namespace {

#define WARPGAUGE_POINTER(name, parameters) int(*name) parameters;
struct {
    WARPGAUGE_NVML_FUNCTIONS(WARPGAUGE_POINTER)
} nvml;

// In the order of Query.java.
enum class Query {
    kUtilization,
    kMemory,
    kProcesses,
    kTemperature,
    kPower,
    kFan,
    kSm,
    kMemorySpeed,
    kEnergy,
    kClockEvents,
    kThrottleReasons,
    kFanRpm
};

using Values = std::array<unsigned long long, 3>;

template <typename Function, typename... Arguments>
int call(Function function, Arguments... arguments) {
    return function != nullptr ? function(arguments...) : kFunctionNotFound;
}

template <typename Function, typename... Arguments>
int readNumber(Values& values, Function function, Arguments... arguments) {
    unsigned number = 0;
    int status = call(function, arguments..., &number);
    values[0] = number;
    return status;
}

int read(void* device, Query query, Values& values) {
    int status = kFunctionNotFound;
    switch (query) {
        case Query::kUtilization: {
            UtilizationReading reading{};
            status = call(nvml.nvmlDeviceGetUtilizationRates, device, &reading);
            values = {reading.gpu};
            break;
        }
        case Query::kMemory: {
            MemoryReading reading{};
            reading.version = sizeof reading | 2U << 24;
            status = call(nvml.nvmlDeviceGetMemoryInfo_v2, device, &reading);
            values = {reading.total - reading.reserved - reading.free, reading.free, reading.total};
            break;
        }
        case Query::kProcesses: {
            unsigned count = 0;
            status = call(nvml.nvmlDeviceGetComputeRunningProcesses_v3, device, &count, nullptr);
            values = {count};
            break;
        }
        case Query::kFanRpm: {
            // Version 1 goes in the top byte, over the struct's size.
            FanReading reading{1 << 24 | sizeof(FanReading), 0, 0};
            status = call(nvml.nvmlDeviceGetFanSpeedRPM, device, &reading);
            values = {reading.speed};
            break;
        }
        case Query::kTemperature:
            return readNumber(values, nvml.nvmlDeviceGetTemperature, device, kGpuTemperature);
        case Query::kPower:
            return readNumber(values, nvml.nvmlDeviceGetPowerUsage, device);
        case Query::kFan:
            return readNumber(values, nvml.nvmlDeviceGetFanSpeed, device);
        case Query::kSm:
            return readNumber(values, nvml.nvmlDeviceGetClockInfo, device, kSmClock);
        case Query::kMemorySpeed:
            return readNumber(values, nvml.nvmlDeviceGetClockInfo, device, kMemoryClock);
        case Query::kEnergy:
            return call(nvml.nvmlDeviceGetTotalEnergyConsumption, device, values.data());
        case Query::kClockEvents:
            return call(nvml.nvmlDeviceGetCurrentClocksEventReasons, device, values.data());
        case Query::kThrottleReasons:
            return call(nvml.nvmlDeviceGetCurrentClocksThrottleReasons, device, values.data());
    }
    return status;
}

void bind(const std::string& path) {
    std::string error;
    void* library = openLibrary(path.c_str(), error);
    if (library == nullptr) return;
#define WARPGAUGE_BIND(name, parameters) nvml.name = reinterpret_cast<decltype(nvml.name)>(dlsym(library, #name));
    WARPGAUGE_NVML_FUNCTIONS(WARPGAUGE_BIND)
}

}  // namespace

#define NATIVE(type, name, ...) WARPGAUGE_NATIVE(cuda_nvml_OwnBinding, type, name, ##__VA_ARGS__)

NATIVE(jint, start, jbyteArray library) {
    [[maybe_unused]] static const bool bound = (bind(text(env, library)), true);
    return call(nvml.nvmlInit_v2);
}

NATIVE(jlong, handleOf, jbyteArray uuid) {
    void* handle = nullptr;
    int status = call(nvml.nvmlDeviceGetHandleByUUID, text(env, uuid).c_str(), &handle);
    return status == 0 ? reinterpret_cast<jlong>(handle) : 0;
}

NATIVE(jlong, boardOf, jlong instance) {
    void* board = nullptr;
    int status = call(nvml.nvmlDeviceGetDeviceHandleFromMigDeviceHandle, reinterpret_cast<void*>(instance), &board);
    return status == 0 ? reinterpret_cast<jlong>(board) : 0;
}

NATIVE(jint, query, jlong handle, jint query, jlongArray into) {
    Values values{};
    int status = read(reinterpret_cast<void*>(handle), static_cast<Query>(query), values);
    std::array<jlong, 3> numbers{static_cast<jlong>(values[0]), static_cast<jlong>(values[1]),
                                 static_cast<jlong>(values[2])};
    env->SetLongArrayRegion(into, 0, numbers.size(), numbers.data());
    return status;
}
