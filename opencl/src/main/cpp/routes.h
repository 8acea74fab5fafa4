// The ways by which a client's calls reach the recorder: as a layer of a loader, or in a platform's own dispatch table.
// A process can hold several loaders and platforms, and each has its own functions to pass calls on to.
#pragma once

#include <atomic>
#include <functional>

#include "runtime.h"

namespace warpgauge::opencl::routes {

inline constexpr int kMost = 8;

// While this is false, every call is passed on untouched.
inline std::atomic<bool> recording{false};

namespace detail {

inline std::array<Runtime, kMost> behind;
inline std::array<std::array<void*, kSlots>, kMost> entries;

// Clients call in while the process exits, so hooks are never destroyed.
template <int Index, typename Result, typename... Arguments>
inline std::function<Result(const Runtime&, Arguments...)>* hook = nullptr;

template <int Route, int Index, typename Result, typename... Arguments>
Result enter(Arguments... arguments) {
    const Runtime& cl = behind[Route];
    if (!recording.load(std::memory_order_acquire) || (!cl.isLayer && forwarding == Index)) {
        return cl(Slot<Index, Result(Arguments...)>{}, arguments...);
    }
    return (*hook<Index, Result, Arguments...>)(cl, arguments...);
}

template <int Index, typename Result, typename... Arguments, int... Route>
void addEntries(std::integer_sequence<int, Route...>) {
    ((entries[Route][Index] = reinterpret_cast<void*>(&enter<Route, Index, Result, Arguments...>)), ...);
}

}  // namespace detail

// Has the hook called in a function's place, with the runtime before the client's arguments. It must not throw. All
// hooks are added before the first route opens.
template <int Index, typename Result, typename... Arguments, typename Hook>
void intercept(Slot<Index, Result(Arguments...)>, Hook hook) {
    detail::hook<Index, Result, Arguments...> = new std::function<Result(const Runtime&, Arguments...)>(hook);
    detail::addEntries<Index, Result, Arguments...>(std::make_integer_sequence<int, kMost>());
}

// Puts the hooks into the first slots of the dispatch table of an OpenCL object, unless they are there or it can't be
// done.
void swapTableOf(const void* object, int slots);

// Reports it if a runtime that was entered by its table made an object whose calls go through another table.
void checkTableOf(const Runtime& cl, const void* object) noexcept;

}  // namespace warpgauge::opencl::routes
