// Gets the recorder into each OpenCL loader of the process, checks that it is there, and lists the devices.
#pragma once

#include <string>

#include "runtime.h"

namespace warpgauge::opencl::loaders {

// Platforms.java has the same order.
enum class Entry { kNoLoader, kRefused, kLayer, kTable };

// Enters the loaders that clients open, and those that are already in the process. It is called once.
Entry enter();

// Enters any loader that has come since. Work may have gone unseen through one without layers, which is reported.
void enterNewcomers();

// Returns the first loader's path, or why there is none.
std::string description();

int deviceCount();
std::string askDevice(int index, Uint what);
std::string askPlatformOf(int index, Uint what);

// Returns the place in the list of a device or of the one that it is part of, or -1.
int indexOf(const Runtime& cl, Device device);

}  // namespace warpgauge::opencl::loaders
