// Usage: probe LIBCUPTI PTX_FILE twice|exit|counters|nvml|nvml-costs|untraced|traced, or probe hold
#include "probe.h"

#include <atomic>
#include <fstream>
#include <iterator>
#include <string>

Seen seen;

namespace {

constexpr size_t kBufferBytes = 1 << 20;

const char* ptxFile;
CUfunction spinKernel;
std::atomic<bool> exiting{false};

template <int Client>
void onRequest(uint8_t** buffer, size_t* size, size_t* mostRecords) {
    if (exiting) std::puts("a buffer was requested after main had returned");
    seen.requests[Client]++;
    *buffer = static_cast<uint8_t*>(std::calloc(1, kBufferBytes));
    *size = kBufferBytes;
    *mostRecords = 0;
}

template <int Client>
void onComplete(CUcontext, uint32_t, uint8_t* buffer, size_t, size_t validBytes) {
    if (exiting) {
        std::puts("a buffer was completed after main had returned");
        return;
    }
    seen.completions[Client]++;
    CUpti_Activity* record = nullptr;
    while (TRY(cuptiActivityGetNextRecord, buffer, validBytes, &record) == 0) {
        if (record->kind != CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) continue;
        seen.kernels++;
        const auto* kernel = reinterpret_cast<CUpti_ActivityKernel9*>(record);
        if (kernel->start == 0 || kernel->end <= kernel->start) seen.kernelsWithoutTimes++;
    }
    std::free(buffer);
}

void probeRegisteringTwice() {
    subscribe();
    registerBuffers(0);
    registerBuffers(1);
    MUST(cuptiActivityEnable, CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
    startCuda();
    spin(1000);
    MUST(cuCtxSynchronize);
    MUST(cuptiActivityFlushAll, 0);
    std::printf("after two registrations, the first had %d requests and %d completions, and the last %d and %d\n",
                seen.requests[0], seen.completions[0], seen.requests[1], seen.completions[1]);
}

void probeExit() {
    subscribe();
    registerBuffers(0);
    MUST(cuptiActivityEnable, CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
    startCuda();
    spin(1000);
    MUST(cuCtxSynchronize);
    spin(200'000'000);
    std::printf("main returns with %d buffers unflushed; any callback after that is listed next\n",
                seen.requests[0] - seen.completions[0]);
    exiting = true;
}

bool load(const std::string& library) { return dlopen(library.c_str(), RTLD_LAZY | RTLD_GLOBAL) != nullptr; }

int holdDriverUntilInputEnds() {
    if (!load("libcuda.so.1")) return 1;
    MUST(cuInit, 0);
    std::puts("the driver is initialised");
    while (std::getchar() != EOF) continue;
    return 0;
}

}  // namespace

CUcontext startCuda() {
    CUcontext context = nullptr;
    CUmodule module = nullptr;
    std::ifstream file(ptxFile);
    std::string ptx(std::istreambuf_iterator<char>(file), {});
    MUST(cuInit, 0);
    MUST(cuDevicePrimaryCtxRetain, &context, 0);
    MUST(cuCtxSetCurrent, context);
    MUST(cuModuleLoadData, &module, ptx.c_str());
    MUST(cuModuleGetFunction, &spinKernel, module, "spin");
    return context;
}

void spin(unsigned long long nanos) {
    void* arguments[] = {&nanos};
    MUST(cuLaunchKernel, spinKernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr);
}

void subscribe() {
    CUpti_SubscriberHandle subscriber = nullptr;
    CUpti_CallbackFunc ignore = [](void*, CUpti_CallbackDomain, CUpti_CallbackId, const void*) {};
    MUST(cuptiSubscribe, &subscriber, ignore, nullptr);
}

void registerBuffers(int client) {
    MUST(cuptiActivityRegisterCallbacks, client == 0 ? onRequest<0> : onRequest<1>,
         client == 0 ? onComplete<0> : onComplete<1>);
}

int main(int count, char** arguments) {
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    if (count == 2 && std::string(arguments[1]) == "hold") return holdDriverUntilInputEnds();
    if (count != 4) return 2;
    std::string cupti = arguments[1];
    std::string which = arguments[3];
    ptxFile = arguments[2];
    // CUPTI leaves these two to the loader's search, which may not reach its folder.
    std::string folder = cupti.substr(0, cupti.rfind('/') + 1);
    load(folder + "libnvperf_host.so");
    load(folder + "libnvperf_target.so");
    load("libnvidia-ml.so.1");
    if (!load("libcuda.so.1") || !load(cupti)) {
        std::puts(dlerror());
        return 1;
    }
    if (which == "twice") probeRegisteringTwice();
    if (which == "exit") probeExit();
    if (which == "counters") probeCounters();
    if (which == "nvml") probeNvml();
    if (which == "nvml-costs") probeNvmlCosts();
    if (which == "untraced" || which == "traced") probeLaunches(which == "traced");
}
