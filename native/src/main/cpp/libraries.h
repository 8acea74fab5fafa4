// The driver and CUPTI, opened at run time and never closed.
#pragma once

#include <string>

#include "nvidia_abi.h"

namespace warpgauge {

#define WARPGAUGE_POINTER(name, parameters) int(*name) parameters;
struct Driver {
    WARPGAUGE_DRIVER_FUNCTIONS(WARPGAUGE_POINTER)
};
struct Cupti {
    WARPGAUGE_CUPTI_FUNCTIONS(WARPGAUGE_POINTER)
    WARPGAUGE_OPTIONAL_CUPTI_FUNCTIONS(WARPGAUGE_POINTER)
};
#undef WARPGAUGE_POINTER

extern Driver driver;
extern Cupti cupti;

// Returns null if it can't be loaded, and then sets the error.
void* openLibrary(const char* path, std::string& error);

// Each returns what went wrong, or an empty string.
std::string loadLibrary(const char* path);
std::string bindDriver(const char* path);
std::string bindCupti(const char* path);

// Returns whether a library that is already loaded has the symbol.
bool hasSymbol(const char* path, const char* symbol);

}  // namespace warpgauge
