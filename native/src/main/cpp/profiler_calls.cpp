#include "profiler_calls.h"

#include <dlfcn.h>

#include <cstring>

#include "libraries.h"

namespace warpgauge {
namespace {

struct {
#define WARPGAUGE_POINTER(name, Params, last) int (*name)(Params*);
    WARPGAUGE_PROFILER_FUNCTIONS(WARPGAUGE_POINTER)
} bound;

}  // namespace

std::string bindProfiler(const char* path) {
    std::string error;
    void* library = openLibrary(path, error);
    if (library == nullptr) return error;
#define WARPGAUGE_BIND(name, Params, last)                                  \
    bound.name = reinterpret_cast<int (*)(Params*)>(dlsym(library, #name)); \
    if (bound.name == nullptr) return std::string(path) + " has no " #name;
    WARPGAUGE_PROFILER_FUNCTIONS(WARPGAUGE_BIND)
    return "";
}

// The zeroed tail is for a version that reads fields which it has appended.
#define WARPGAUGE_DEFINE(name, Params, last)                                       \
    Params profiler::name(Params params) {                                         \
        struct {                                                                   \
            Params params;                                                         \
            char tail[64];                                                         \
        } padded{params, {}};                                                      \
        padded.params.structSize = WARPGAUGE_STRUCT_SIZE(Params, last);            \
        if (int status = bound.name(&padded.params)) throw Failure{#name, status}; \
        return padded.params;                                                      \
    }
WARPGAUGE_PROFILER_FUNCTIONS(WARPGAUGE_DEFINE)

Names::Names(std::string commaSeparated) : text_(std::move(commaSeparated)) {
    char* rest = nullptr;
    for (char* name = strtok_r(text_.data(), ",", &rest); name != nullptr; name = strtok_r(nullptr, ",", &rest))
        names_.push_back(name);
}

}  // namespace warpgauge
