#include "extensions.h"

#include <algorithm>
#include <cstring>
#include <mutex>
#include <optional>
#include <string_view>

#include "records.h"
#include "routes.h"

namespace warpgauge::opencl::extensions {
namespace {

constexpr size_t kMost = 96;

struct Watched {
    void* function;
    Trouble trouble;
    std::array<char, 64> name;
};

std::mutex mutex;
std::array<Watched, kMost> watched;
size_t watchedCount = 0;
std::atomic<const char*> lastName{""};

// OpenCL's arguments are all integers and pointers, and no function has more than these. On x86-64 and arm64 the caller
// clears the stack, so passing on too many is harmless.
using W = uintptr_t;
using AnyFunction = W (*)(W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W);

template <size_t Place, typename... Words>
W standIn(Words... words) {
    lastName = watched[Place].name.data();
    records::report(watched[Place].trouble);
    return reinterpret_cast<AnyFunction>(watched[Place].function)(words...);
}

template <size_t... Place>
constexpr std::array<AnyFunction, kMost> standIns(std::index_sequence<Place...>) {
    return {&standIn<Place>...};
}

constexpr auto kStandIns = standIns(std::make_index_sequence<kMost>());

std::optional<Trouble> troubleOf(std::string_view name) {
    auto has = [&](std::string_view part) { return name.find(part) != std::string_view::npos; };
    if (has("clEnqueue")) {
        return has("Acquire") || has("Release") || has("Semaphores") || has("MemAdvise")
                   ? std::nullopt
                   : std::optional(Trouble::kExtensionCommand);
    }
    bool allocates =
        has("clCreateBuffer") || has("clCreateImage") || has("clImportMemory") || (has("Alloc") && !has("clGet"));
    return allocates ? std::optional(Trouble::kExtensionAllocation) : std::nullopt;
}

void* watch(const char* name, void* function) {
    std::optional<Trouble> trouble = function != nullptr && name != nullptr ? troubleOf(name) : std::nullopt;
    if (!trouble) return function;
    std::lock_guard lock(mutex);
    size_t place = 0;
    while (place < watchedCount && watched[place].function != function) place++;
    if (place == kMost) {
        records::report(Trouble::kOutOfPlace);
        return function;
    }
    if (place == watchedCount) {
        watched[watchedCount++] = {function, *trouble, {}};
        std::string_view(name).copy(watched[place].name.data(), watched[place].name.size() - 1);
    }
    return reinterpret_cast<void*>(kStandIns[place]);
}

}  // namespace

void addHooks() {
    routes::intercept(clGetExtensionFunctionAddress, [](const Runtime& cl, const char* name) {
        return watch(name, cl(clGetExtensionFunctionAddress, name));
    });
    routes::intercept(clGetExtensionFunctionAddressForPlatform,
                      [](const Runtime& cl, Platform platform, const char* name) {
                          return watch(name, cl(clGetExtensionFunctionAddressForPlatform, platform, name));
                      });
}

std::string lastUsed() { return lastName.load(); }

}  // namespace warpgauge::opencl::extensions
