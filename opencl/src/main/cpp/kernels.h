// Programs, their builds, and the launches of their kernels.
#pragma once

#include <cstdint>
#include <string>

namespace warpgauge::opencl::kernels {

void addHooks();

// Returns a kernel's function, a digest of its program and its build options, with a newline after each of the first
// two.
std::string describe(int64_t id);

}  // namespace warpgauge::opencl::kernels
