// Extension functions are called by their addresses, past every layer and table. Those that give a device work or
// memory aren't recorded, so their use is reported. Looking one up is no use of it: some clients look up hundreds.
#pragma once

#include <string>

namespace warpgauge::opencl::extensions {

void addHooks();

// Returns the name of the last such function that was called.
std::string lastUsed();

}  // namespace warpgauge::opencl::extensions
