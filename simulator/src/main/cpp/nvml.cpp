// NVML. Readings follow the simulated kernels of the last second.
#include <atomic>
#include <cstdio>
#include <cstring>

#include "engine/base.h"
#include "engine/machine.h"

namespace gpusim {

struct UtilizationReading {
    unsigned gpu;
    unsigned memory;
};

struct MemoryReading {
    unsigned long long total;
    unsigned long long free;
    unsigned long long used;
};

namespace {

// Each is NVML_ and then its name.
enum : int {
    ERROR_UNINITIALIZED = 1,
    ERROR_INVALID_ARGUMENT = 2,
    ERROR_NOT_FOUND = 6,
    CLOCK_MEM = 2,
};

std::atomic<int> users{0};

int ordinalOf(const Device* device) { return static_cast<int>(device - machine().devices.data()); }

template <typename Body>
int readSensor(const char* function, Device* device, Body body) {
    if (users == 0) return ERROR_UNINITIALIZED;
    if (int fault = injectedFault(function)) return fault;
    if (device == nullptr) return ERROR_INVALID_ARGUMENT;
    body(utilizationPercent(ordinalOf(device)));
    return 0;
}

std::string uuidText(int device) {
    uint8_t bytes[16];
    deviceUuid(device, bytes);
    std::string text = "GPU";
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

GPUSIM_API int nvmlDeviceGetHandleByUUID(const char* uuid, Device** device) {
    if (users == 0) return ERROR_UNINITIALIZED;
    if (int fault = injectedFault(__func__)) return fault;
    for (Device& candidate : machine().devices) {
        if (uuidText(ordinalOf(&candidate)) != uuid) continue;
        *device = &candidate;
        return 0;
    }
    return ERROR_NOT_FOUND;
}

GPUSIM_API int nvmlDeviceGetUtilizationRates(Device* device, UtilizationReading* reading) {
    return readSensor(__func__, device, [&](unsigned busy) { *reading = {busy, busy * 85 / 100}; });
}

GPUSIM_API int nvmlDeviceGetMemoryInfo(Device* device, MemoryReading* reading) {
    return readSensor(__func__, device, [&](unsigned) {
        std::lock_guard lock(machine().mutex);
        *reading = {kDeviceBytes, kDeviceBytes - device->usedBytes, device->usedBytes};
    });
}

GPUSIM_API int nvmlDeviceGetTemperature(Device* device, int, unsigned* celsius) {
    return readSensor(__func__, device, [&](unsigned busy) { *celsius = 35 + ordinalOf(device) + busy * 30 / 100; });
}

GPUSIM_API int nvmlDeviceGetPowerUsage(Device* device, unsigned* milliwatts) {
    return readSensor(__func__, device, [&](unsigned busy) { *milliwatts = 50'000 + busy * 2'000; });
}

GPUSIM_API int nvmlDeviceGetClockInfo(Device* device, int clock, unsigned* megahertz) {
    return readSensor(__func__, device,
                      [&](unsigned) { *megahertz = clock == CLOCK_MEM ? kMemoryKilohertz / 1000 : 1500; });
}

}  // namespace gpusim
