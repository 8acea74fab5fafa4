// Tracks which commands wait for a user event. Only the client can end such a wait, so an edge must not sit it out.
#pragma once

#include <vector>

#include "opencl_abi.h"

namespace warpgauge::opencl::user_events {

// The ids of the user events that a command waits for, by itself or through others.
using Gates = std::vector<uint64_t>;

void addHooks();

// Notes a command that has just been enqueued, and returns its gates. Its event may be null.
Gates enqueued(int64_t queue, Uint waitCount, const Event* waits, Event event);

bool isAnyUnset(const Gates& gates);

}  // namespace warpgauge::opencl::user_events
