// Asks NVIDIA's libraries what their documents leave open, with no JVM and no Warpgauge in between. Each line that a
// probe prints is an observation. ci/gpu-bundle compiles it against the real headers.
#pragma once

#include <cuda.h>
#include <cupti.h>
#include <dlfcn.h>
#include <nvml.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define PROBE_TEXT(name) #name

// Calls a function of a loaded library. It gives -1 if there is no such function.
#define TRY(function, ...)                                                                                     \
    [&] {                                                                                                      \
        static auto* found = reinterpret_cast<decltype(&function)>(dlsym(RTLD_DEFAULT, PROBE_TEXT(function))); \
        return found != nullptr ? static_cast<int>(found(__VA_ARGS__)) : -1;                                   \
    }()

// The same, but a failure is the probe's last observation.
#define MUST(function, ...) stopIfFailed(#function, TRY(function, __VA_ARGS__))

inline void stopIfFailed(const char* function, int status) {
    if (status == 0) return;
    if (status < 0) {
        std::printf("unsettled: there is no %s\n", function);
    } else {
        std::printf("unsettled: %s returned %d\n", function, status);
    }
    std::exit(0);
}

inline double micros() {
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

inline double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

// Makes device 0's primary context current, and loads the samples' spin kernel into it.
CUcontext startCuda();
void spin(unsigned long long nanos);

// Subscribes and records kernels. The client's number tells two registrations apart.
void subscribe();
void registerBuffers(int client);

struct Seen {
    int requests[2];
    int completions[2];
    int kernels;
    int kernelsWithoutTimes;
};
extern Seen seen;

void probeCounters();
void probeLaunches(bool traced);
void probeNvml();
void probeNvmlCosts();
