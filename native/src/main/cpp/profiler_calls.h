// Calls to CUPTI's profiler, which is bound apart from the rest since older versions lack it.
#pragma once

#include <string>
#include <vector>

#include "profiler_abi.h"

namespace warpgauge {

// Thrown for a status other than success.
struct Failure {
    const char* function;
    int status;
};

using Bytes = std::vector<uint8_t>;

// Returns what went wrong, or an empty string.
std::string bindProfiler(const char* path);

// Each sets the struct's size, and returns the struct as the call left it.
namespace profiler {
#define WARPGAUGE_DECLARE(name, Params, last) Params name(Params params);
WARPGAUGE_PROFILER_FUNCTIONS(WARPGAUGE_DECLARE)
#undef WARPGAUGE_DECLARE
}  // namespace profiler

// Metrics' names, in the form that CUPTI takes.
class Names {
  public:
    explicit Names(std::string commaSeparated);
    Names(const Names&) = delete;
    const char** data() { return names_.data(); }
    size_t size() const { return names_.size(); }

  private:
    std::string text_;
    std::vector<const char*> names_;
};

}  // namespace warpgauge
