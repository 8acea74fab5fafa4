// The driver: starting it, and describing devices and errors.
#include <cstdio>

#include "driver/api.h"

namespace gpusim {

namespace {

const std::pair<int, int> kAttributes[] = {
    {MAX_THREADS_PER_BLOCK, 1024},
    {MAX_SHARED_MEMORY_PER_BLOCK, 48 << 10},
    {WARP_SIZE, 32},
    {MAX_REGISTERS_PER_BLOCK, 64 << 10},
    {CLOCK_RATE, 1'500'000},
    {MULTIPROCESSOR_COUNT, kMultiprocessors},
    {MEMORY_CLOCK_RATE, kMemoryKilohertz},
    {GLOBAL_MEMORY_BUS_WIDTH, kMemoryBusBits},
    {L2_CACHE_SIZE, 4 << 20},
    {MAX_THREADS_PER_MULTIPROCESSOR, 2048},
    {COMPUTE_CAPABILITY_MAJOR, static_cast<int>(knob("computeMajor", 9))},
    {COMPUTE_CAPABILITY_MINOR, 0},
    {MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, 228 << 10},
    {MAX_REGISTERS_PER_MULTIPROCESSOR, 64 << 10},
    {MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 227 << 10},
    {MAX_BLOCKS_PER_MULTIPROCESSOR, 32},
    {RESERVED_SHARED_MEMORY_PER_BLOCK, 1 << 10},
};

#define NAMED(error) {error, "CUDA_ERROR_" #error}
const std::pair<int, const char*> kErrorNames[] = {
    {0, "CUDA_SUCCESS"},   NAMED(INVALID_VALUE), NAMED(OUT_OF_MEMORY),   NAMED(NOT_INITIALIZED), NAMED(NO_DEVICE),
    NAMED(INVALID_DEVICE), NAMED(INVALID_IMAGE), NAMED(INVALID_CONTEXT), NAMED(FILE_NOT_FOUND),  NAMED(INVALID_HANDLE),
    NAMED(ILLEGAL_STATE),  NAMED(NOT_FOUND),     NAMED(NOT_READY),       NAMED(ILLEGAL_ADDRESS)};
#undef NAMED

template <typename Value, size_t Size>
int lookUp(const std::pair<int, Value> (&table)[Size], int key, Value* value) {
    for (const auto& entry : table) {
        if (entry.first != key) continue;
        *value = entry.second;
        return 0;
    }
    return INVALID_VALUE;
}

template <typename Body>
int aboutDevice(Call call, int device, Body body) {
    return call.run([&](Call&) -> int {
        return device >= 0 && static_cast<size_t>(device) < machine().devices.size() ? body() : INVALID_DEVICE;
    });
}

}  // namespace

GPUSIM_API int cuInit(unsigned) {
    return GPUSIM_CALL(cuInit, kNothing).run([](Call&) -> int {
        std::lock_guard lock(machine().mutex);
        machine().initialized = !machine().devices.empty();
        return machine().initialized ? 0 : NO_DEVICE;
    });
}

GPUSIM_API int cuDriverGetVersion(int* version) {
    return GPUSIM_CALL(cuDriverGetVersion, kNothing).run([&](Call&) {
        *version = static_cast<int>(knob("cuda", 13)) * 1000 + 10;
        return 0;
    });
}

GPUSIM_API int cuGetErrorName(int error, const char** name) {
    *name = nullptr;
    if (int fault = injectedFault(__func__)) return fault;
    return lookUp(kErrorNames, error, name);
}

GPUSIM_API int cuGetErrorString(int error, const char** text) { return cuGetErrorName(error, text); }

GPUSIM_API int cuDeviceGetCount(int* count) {
    return GPUSIM_CALL(cuDeviceGetCount, kInit).run([&](Call&) {
        *count = static_cast<int>(machine().devices.size());
        return 0;
    });
}

GPUSIM_API int cuDeviceGet(int* device, int ordinal) {
    return aboutDevice(GPUSIM_CALL(cuDeviceGet, kInit), ordinal, [&] {
        *device = ordinal;
        return 0;
    });
}

GPUSIM_API int cuDeviceGetName(char* name, int size, int device) {
    return aboutDevice(GPUSIM_CALL(cuDeviceGetName, kInit), device, [&] {
        std::snprintf(name, size, "%s", kDeviceName);
        return 0;
    });
}

GPUSIM_API int cuDeviceGetUuid_v2(void* uuid, int device) {
    return aboutDevice(GPUSIM_CALL(cuDeviceGetUuid_v2, kInit), device, [&] {
        deviceUuid(device, static_cast<uint8_t*>(uuid));
        return 0;
    });
}

GPUSIM_API int cuDeviceGetUuid(void* uuid, int device) { return cuDeviceGetUuid_v2(uuid, device); }

GPUSIM_API int cuDeviceTotalMem_v2(size_t* bytes, int device) {
    return aboutDevice(GPUSIM_CALL(cuDeviceTotalMem_v2, kInit), device, [&] {
        *bytes = kDeviceBytes;
        return 0;
    });
}

GPUSIM_API int cuDeviceGetAttribute(int* value, int attribute, int device) {
    return aboutDevice(GPUSIM_CALL(cuDeviceGetAttribute, kInit), device, [&] {
        if (attribute != COMPUTE_MODE && attribute != INTEGRATED) return lookUp(kAttributes, attribute, value);
        *value = attribute == INTEGRATED ? knob("integrated") != 0 : 2 * (knob("prohibited") != 0);
        return 0;
    });
}

}  // namespace gpusim
