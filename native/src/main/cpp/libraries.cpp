#include "libraries.h"

#include <dlfcn.h>

namespace warpgauge {

Driver driver;
Cupti cupti;

void* openLibrary(const char* path, std::string& error) {
    void* library = dlopen(path, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    if (library == nullptr) {
        const char* text = dlerror();
        error = text != nullptr ? text : std::string(path) + " can't be loaded";
    }
    return library;
}

namespace {

template <typename Function>
bool bind(void* library, const char* name, Function& function) {
    function = reinterpret_cast<Function>(dlsym(library, name));
    return function != nullptr;
}

}  // namespace

#define WARPGAUGE_REQUIRED(name, parameters) \
    if (!bind(library, #name, bound.name)) return std::string(path) + " has no " #name;
#define WARPGAUGE_OPTIONAL(name, parameters) bind(library, #name, bound.name);

std::string loadLibrary(const char* path) {
    std::string error;
    openLibrary(path, error);
    return error;
}

std::string bindDriver(const char* path) {
    std::string error;
    void* library = openLibrary(path, error);
    if (library == nullptr) return error;
    Driver bound{};
    WARPGAUGE_DRIVER_FUNCTIONS(WARPGAUGE_REQUIRED)
    driver = bound;
    return "";
}

std::string bindCupti(const char* path) {
    std::string error;
    void* library = openLibrary(path, error);
    if (library == nullptr) return error;
    Cupti bound{};
    WARPGAUGE_CUPTI_FUNCTIONS(WARPGAUGE_REQUIRED)
    WARPGAUGE_OPTIONAL_CUPTI_FUNCTIONS(WARPGAUGE_OPTIONAL)
    cupti = bound;
    return "";
}

bool hasSymbol(const char* path, const char* symbol) {
    void* library = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    return library != nullptr && dlsym(library, symbol) != nullptr;
}

}  // namespace warpgauge
