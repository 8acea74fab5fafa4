#include "signals.h"

#include <atomic>

namespace warpgauge::opencl::signals {
namespace {

// The others are the real-time signals.
constexpr int kStandardSignals = 32;

struct sigaction runtimesDivision;
std::atomic<bool> divisionIsOwed{false};

}  // namespace

Keeper::Keeper() {
    for (int signal = 1; signal < kStandardSignals; signal++) sigaction(signal, nullptr, &before[signal]);
}

Keeper::~Keeper() {
    for (int signal = 1; signal < kStandardSignals; signal++) {
        struct sigaction now{};
        if (sigaction(signal, nullptr, &now) != 0 || now.sa_handler == before[signal].sa_handler) continue;
        sigaction(signal, &before[signal], nullptr);
        if (signal == SIGFPE) {
            runtimesDivision = now;
            divisionIsOwed = true;
        }
    }
}

void beforeFirstKernel() noexcept {
    if (divisionIsOwed.load(std::memory_order_relaxed) && divisionIsOwed.exchange(false))
        sigaction(SIGFPE, &runtimesDivision, nullptr);
}

}  // namespace warpgauge::opencl::signals
