// One call to the runtime, which does its work through the driver. The two number their errors alike.
#pragma once

#include "arguments.h"
#include "driver/api.h"

namespace gpusim {

// Hidden, so that each version of the library has its own.
[[gnu::visibility("hidden")]] inline thread_local int lastRuntimeError = 0;

template <typename Body>
int runtimeCall(uint32_t id, const char* name, Needs needs, Body body) {
    int status = Call(CB_DOMAIN_RUNTIME_API, id, name, Needs::kNothing).run([&](Call&) -> int {
        int started = needs == Needs::kContext ? ensureContext() : needs == Needs::kInit ? ensureDriver() : 0;
        return started != 0 ? started : body();
    });
    if (status != 0 && status != NOT_READY) lastRuntimeError = status;
    return status;
}

inline uint64_t deviceAddress(const void* pointer) { return reinterpret_cast<uint64_t>(pointer); }

}  // namespace gpusim

// CUPTI names each function with the version that introduced it.
#define RUNTIME_CALL(name, version, needs, ...) \
    runtimeCall(callback_id::of_##name##_##version, #name, Needs::needs, [&]() -> int { return __VA_ARGS__; })
