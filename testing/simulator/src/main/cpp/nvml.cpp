// NVML. Readings follow the simulated kernels of the last second, or a log that is being played.
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstring>

#include "engine/base.h"
#include "engine/machine.h"
#include "engine/smi_log.h"

namespace gpusim {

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

// A whole board, or the one MIG instance on it.
class Handle {
  public:
    int ordinal;
    bool isInstance;
};

namespace {

// Each is NVML_ and then its name.
enum : int {
    ERROR_UNINITIALIZED = 1,
    ERROR_INVALID_ARGUMENT = 2,
    ERROR_NOT_SUPPORTED = 3,
    ERROR_NOT_FOUND = 6,
    ERROR_INSUFFICIENT_SIZE = 7,
    ERROR_ARGUMENT_VERSION_MISMATCH = 25,
    CLOCK_MEM = 2,
};

constexpr unsigned kIdleMilliwatts = 50'000;
constexpr unsigned kMilliwattsAPercent = 2'000;
constexpr unsigned kListingMicros = 4'500;
constexpr double kMebibyte = 1 << 20;

std::atomic<int> users{0};

Handle* handleOf(int ordinal, bool isInstance) {
    static auto* handles = new std::map<std::pair<int, bool>, Handle>();
    std::lock_guard lock(machine().mutex);
    return &handles->try_emplace({ordinal, isInstance}, Handle{ordinal, isInstance}).first->second;
}

int precheck(const char* function, const void* handle) {
    if (users == 0) return ERROR_UNINITIALIZED;
    if (int fault = injectedFault(function)) return fault;
    return handle == nullptr ? ERROR_INVALID_ARGUMENT : 0;
}

// Gives the log's column, scaled, or else the model's figure for the device's utilisation.
template <typename Value, typename Model>
int readBoard(const char* function, Handle* handle, Value* value, const char* column, double scale, Model model) {
    if (int status = precheck(function, handle)) return status;
    if (handle->isInstance) return ERROR_NOT_SUPPORTED;
    if (!smi_log::isPlaying()) {
        *value = model(utilizationPercent(handle->ordinal));
        return 0;
    }
    std::optional<double> logged = smi_log::value(column);
    if (logged) *value = static_cast<Value>(*logged * scale);
    return logged ? 0 : ERROR_NOT_SUPPORTED;
}

int readThrottleReasons(const char* function, Handle* handle, unsigned long long* reasons) {
    // The lowest bit says only that the GPU is idle.
    return readBoard(function, handle, reasons, "", 1, [](unsigned busy) { return knob("throttle") | (busy == 0); });
}

std::string uuidText(int device) {
    uint8_t bytes[16];
    deviceUuid(device, bytes);
    std::string text = knob("mig") != 0 ? "MIG" : "GPU";
    for (int i = 0; i < 16; i++) {
        char digits[4];
        std::snprintf(digits, sizeof digits, i == 0 || i == 4 || i == 6 || i == 8 || i == 10 ? "-%02x" : "%02x",
                      bytes[i]);
        text += digits;
    }
    return text;
}

}  // namespace

GPUSIM_API int nvmlInit_v2() {
    if (int fault = injectedFault(__func__)) return fault;
    users++;
    return 0;
}

GPUSIM_API int nvmlShutdown() {
    if (users == 0) return ERROR_UNINITIALIZED;
    users--;
    return 0;
}

GPUSIM_API int nvmlDeviceGetHandleByUUID(const char* uuid, Handle** handle) {
    if (int status = precheck(__func__, uuid)) return status;
    for (int ordinal = 0; static_cast<size_t>(ordinal) < machine().devices.size(); ordinal++) {
        if (uuidText(ordinal) != uuid) continue;
        *handle = handleOf(ordinal, knob("mig") != 0);
        return 0;
    }
    return ERROR_NOT_FOUND;
}

GPUSIM_API int nvmlDeviceGetDeviceHandleFromMigDeviceHandle(Handle* instance, Handle** board) {
    if (int status = precheck(__func__, instance)) return status;
    if (!instance->isInstance) return ERROR_INVALID_ARGUMENT;
    *board = handleOf(instance->ordinal, false);
    return 0;
}

// Each call takes the next row of a log.
GPUSIM_API int nvmlDeviceGetUtilizationRates(Handle* handle, UtilizationReading* reading) {
    smi_log::advance();
    if (knob("mig") != 0) return ERROR_NOT_SUPPORTED;
    int status = readBoard(__func__, handle, &reading->gpu, "utilization.gpu", 1, [](unsigned busy) { return busy; });
    reading->memory = status == 0 ? reading->gpu * 85 / 100 : 0;
    return status;
}

GPUSIM_API int nvmlDeviceGetMemoryInfo_v2(Handle* handle, MemoryReading* reading) {
    if (int status = precheck(__func__, handle)) return status;
    std::lock_guard lock(machine().mutex);
    reading->total = smi_log::value("memory.total").value_or(kDeviceBytes / kMebibyte) * kMebibyte;
    reading->used =
        smi_log::value("memory.used").value_or(machine().devices[handle->ordinal].usedBytes / kMebibyte) * kMebibyte;
    if (reading->version != (sizeof *reading | 2U << 24)) violation("nvmlDeviceGetMemoryInfo_v2 was given no version");
    reading->reserved =
        std::min<unsigned long long>(knob("reservedMebibytes") * kMebibyte, reading->total - reading->used);
    reading->free = reading->total - reading->reserved - reading->used;
    return 0;
}

GPUSIM_API int nvmlDeviceGetTemperature(Handle* handle, int, unsigned* celsius) {
    return readBoard(__func__, handle, celsius, "temperature.gpu", 1,
                     [&](unsigned busy) { return 35 + machine().devices[handle->ordinal].board + busy * 30 / 100; });
}

GPUSIM_API int nvmlDeviceGetPowerUsage(Handle* handle, unsigned* milliwatts) {
    return readBoard(__func__, handle, milliwatts, "power.draw", 1000,
                     [](unsigned busy) { return kIdleMilliwatts + busy * kMilliwattsAPercent; });
}

GPUSIM_API int nvmlDeviceGetTotalEnergyConsumption(Handle* handle, unsigned long long* millijoules) {
    return readBoard(__func__, handle, millijoules, "", 1, [&](unsigned) {
        return (1.0 * now() * kIdleMilliwatts + 100.0 * kernelNanosSoFar(handle->ordinal) * kMilliwattsAPercent) / 1e9;
    });
}

GPUSIM_API int nvmlDeviceGetClockInfo(Handle* handle, int clock, unsigned* megahertz) {
    return readBoard(__func__, handle, megahertz, clock == CLOCK_MEM ? "clocks.current.memory" : "clocks.current.sm", 1,
                     [&](unsigned) { return clock == CLOCK_MEM ? kMemoryKilohertz / 1000 : 1500; });
}

GPUSIM_API int nvmlDeviceGetFanSpeed(Handle* handle, unsigned* percent) {
    return readBoard(__func__, handle, percent, "fan.speed", 1, [](unsigned busy) { return 30 + busy * 3 / 4; });
}

GPUSIM_API int nvmlDeviceGetFanSpeedRPM(Handle* handle, FanReading* reading) {
    if (reading->version != (1 << 24 | sizeof(FanReading))) return ERROR_ARGUMENT_VERSION_MISMATCH;
    if (reading->fan != 0) return ERROR_INVALID_ARGUMENT;
    return readBoard(__func__, handle, &reading->speed, "", 1, [](unsigned busy) { return 900 + busy * 20; });
}

GPUSIM_API int nvmlDeviceGetCurrentClocksEventReasons(Handle* handle, unsigned long long* reasons) {
    return readThrottleReasons(__func__, handle, reasons);
}

GPUSIM_API int nvmlDeviceGetCurrentClocksThrottleReasons(Handle* handle, unsigned long long* reasons) {
    return readThrottleReasons(__func__, handle, reasons);
}

// It gives only the list's length.
GPUSIM_API int nvmlDeviceGetComputeRunningProcesses_v3(Handle* handle, unsigned* count, void*) {
    if (int status = precheck(__func__, handle)) return status;
    setKnob("processListings", knob("processListings") + 1);
    usleep(kListingMicros);
    std::lock_guard lock(machine().mutex);
    *count = static_cast<unsigned>(knob("otherProcesses")) + (machine().devices[handle->ordinal].contexts > 0);
    return *count == 0 ? 0 : ERROR_INSUFFICIENT_SIZE;
}

}  // namespace gpusim
