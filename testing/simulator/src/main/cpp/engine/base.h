// What every part of the simulator uses: its knobs, its clock, and how it reports a broken contract.
#pragma once

#include <cstdint>
#include <string>

// The check against NVIDIA's headers defines this itself, to keep the two sets of declarations apart.
#ifndef GPUSIM_API
#define GPUSIM_API extern "C"
#endif

namespace gpusim {

// Knobs start from the environment, as in GPUSIM="cuda=12,devices=2". The Javadoc of io.warpgauge.simulator lists them.
int64_t knob(const std::string& name, int64_t otherwise = 0);
void setKnob(const std::string& name, int64_t value);

// Counts a knob down, and returns whether it was positive.
bool spend(const char* name);

// Returns the error that the knob "fail.FUNCTION" asks for. "crash.FUNCTION" and "hang.FUNCTION" never return.
int injectedFault(const char* function);

// The model's clock, which is CLOCK_MONOTONIC.
int64_t now();
void sleepUntil(int64_t nanos);

// Converts to CUPTI's clock, which is the wall clock.
uint64_t stamp(int64_t nanos);

[[noreturn]] void violation(const std::string& what);

}  // namespace gpusim
