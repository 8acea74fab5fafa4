// The part of NVML's binary interface that the sensors use. The tests compare it with NVIDIA's headers.
#pragma once

namespace warpgauge {

constexpr int kGpuTemperature = 0;
constexpr int kSmClock = 1;
constexpr int kMemoryClock = 2;
constexpr int kFunctionNotFound = 13;

struct UtilizationReading {
    unsigned gpu;
    unsigned memory;
};

struct MemoryReading {
    unsigned version;
    unsigned long long total;
    unsigned long long reserved;
    unsigned long long free;
    unsigned long long used;
};

struct FanReading {
    unsigned version;
    unsigned fan;
    unsigned speed;
};

}  // namespace warpgauge

// Each function returns an int status, of which 0 is success. A driver may lack any of them.
#define WARPGAUGE_NVML_FUNCTIONS(F)                                            \
    F(nvmlInit_v2, ())                                                         \
    F(nvmlDeviceGetHandleByUUID, (const char*, void**))                        \
    F(nvmlDeviceGetDeviceHandleFromMigDeviceHandle, (void*, void**))           \
    F(nvmlDeviceGetUtilizationRates, (void*, warpgauge::UtilizationReading*))  \
    F(nvmlDeviceGetMemoryInfo_v2, (void*, warpgauge::MemoryReading*))          \
    F(nvmlDeviceGetComputeRunningProcesses_v3, (void*, unsigned*, void*))      \
    F(nvmlDeviceGetTemperature, (void*, int, unsigned*))                       \
    F(nvmlDeviceGetPowerUsage, (void*, unsigned*))                             \
    F(nvmlDeviceGetFanSpeed, (void*, unsigned*))                               \
    F(nvmlDeviceGetClockInfo, (void*, int, unsigned*))                         \
    F(nvmlDeviceGetTotalEnergyConsumption, (void*, unsigned long long*))       \
    F(nvmlDeviceGetCurrentClocksEventReasons, (void*, unsigned long long*))    \
    F(nvmlDeviceGetCurrentClocksThrottleReasons, (void*, unsigned long long*)) \
    F(nvmlDeviceGetFanSpeedRPM, (void*, warpgauge::FanReading*))
