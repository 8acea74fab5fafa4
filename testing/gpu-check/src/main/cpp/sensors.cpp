// What NVML's calls cost, how often its energy counter moves, what "used" includes, and whether GPM is allowed.
#include <unistd.h>

#include <vector>

#include "probe.h"

namespace {

template <typename Call>
void printCost(const char* function, Call call) {
    std::vector<double> costs;
    int status = 0;
    for (int i = 0; i < 21; i++) {
        double start = micros();
        status = call();
        costs.push_back(micros() - start);
    }
    std::printf("%s takes a median of %.1f us and at most %.1f us, with status %d\n", function, median(costs),
                *std::max_element(costs.begin(), costs.end()), status);
}

#define COST(function, ...) printCost(#function, [&] { return TRY(function, __VA_ARGS__); })

nvmlDevice_t sameAsCudas() {
    CUuuid uuid{};
    MUST(cuDeviceGetUuid_v2, &uuid, 0);
    char text[48] = "GPU";
    for (int i = 0, at = 3; i < 16; i++) {
        bool startsGroup = i == 0 || i == 4 || i == 6 || i == 8 || i == 10;
        at += std::sprintf(text + at, startsGroup ? "-%02x" : "%02x", static_cast<unsigned char>(uuid.bytes[i]));
    }
    nvmlDevice_t device = nullptr;
    MUST(nvmlDeviceGetHandleByUUID, text, &device);
    return device;
}

void printEnergyPeriod(nvmlDevice_t device) {
    std::vector<double> steps;
    unsigned long long last = 0;
    unsigned long long energy = 0;
    int status = 0;
    for (double start = micros(), changed = start; micros() - start < 1.2e6 && status == 0; usleep(500)) {
        status = TRY(nvmlDeviceGetTotalEnergyConsumption, device, &energy);
        if (energy == last) continue;
        if (last != 0) steps.push_back(micros() - changed);
        changed = micros();
        last = energy;
    }
    if (steps.empty()) {
        std::printf("unsettled: the energy counter didn't move (status %d)\n", status);
    } else {
        std::printf("the energy counter moved %zu times in 1.2 s, a median of %.1f ms apart\n", steps.size(),
                    median(steps) / 1000);
    }
}

void printMemory(nvmlDevice_t device) {
    nvmlMemory_t first{};
    nvmlMemory_v2_t second{};
    second.version = nvmlMemory_v2;
    int firstStatus = TRY(nvmlDeviceGetMemoryInfo, device, &first);
    int secondStatus = TRY(nvmlDeviceGetMemoryInfo_v2, device, &second);
    if (firstStatus != 0 || secondStatus != 0) {
        std::printf("unsettled: the two versions of nvmlDeviceGetMemoryInfo gave %d and %d\n", firstStatus,
                    secondStatus);
        return;
    }
    std::printf("used memory is %llu bytes in version 1, and %llu with %llu reserved in version 2\n", first.used,
                second.used, second.reserved);
}

void printGpm(nvmlDevice_t device) {
    nvmlGpmSupport_t support{};
    support.version = NVML_GPM_SUPPORT_VERSION;
    MUST(nvmlGpmQueryDeviceSupport, device, &support);
    nvmlGpmSample_t sample = nullptr;
    MUST(nvmlGpmSampleAlloc, &sample);
    std::printf("GPM support is %u, and taking a sample as user %u gives status %d\n", support.isSupportedDevice,
                getuid(), TRY(nvmlGpmSampleGet, device, sample));
}

}  // namespace

void probeNvml() {
    startCuda();
    MUST(nvmlInit_v2);
    nvmlDevice_t device = sameAsCudas();
    spin(1'500'000'000);
    printEnergyPeriod(device);
    printMemory(device);
    MUST(cuCtxSynchronize);
    printGpm(device);
}

// Each call that Warpgauge makes while it samples, with the GPU busy.
void probeNvmlCosts() {
    startCuda();
    MUST(nvmlInit_v2);
    nvmlDevice_t device = sameAsCudas();
    spin(500'000'000);

    nvmlUtilization_t utilization{};
    nvmlMemory_t memory{};
    nvmlFanSpeedInfo_t fan{nvmlFanSpeedInfo_v1, 0, 0};
    unsigned number = 0;
    unsigned long long wide = 0;
    printCost("nvmlDeviceGetComputeRunningProcesses_v3", [&] {
        unsigned room = 0;
        return TRY(nvmlDeviceGetComputeRunningProcesses_v3, device, &room, nullptr);
    });
    COST(nvmlDeviceGetUtilizationRates, device, &utilization);
    COST(nvmlDeviceGetMemoryInfo, device, &memory);
    COST(nvmlDeviceGetTemperature, device, NVML_TEMPERATURE_GPU, &number);
    COST(nvmlDeviceGetPowerUsage, device, &number);
    COST(nvmlDeviceGetTotalEnergyConsumption, device, &wide);
    COST(nvmlDeviceGetClockInfo, device, NVML_CLOCK_SM, &number);
    COST(nvmlDeviceGetFanSpeed, device, &number);
    COST(nvmlDeviceGetFanSpeedRPM, device, &fan);
    COST(nvmlDeviceGetCurrentClocksEventReasons, device, &wide);
    COST(nvmlDeviceGetCurrentClocksThrottleReasons, device, &wide);
}
