// Gets every record so far back from CUPTI, without taking a buffer from under a thread that is writing to it.
#pragma once

#include <vector>

#include "contexts.h"

namespace warpgauge::edge {

struct Result {
    std::vector<Contexts::Outcome> contexts;
    // Whether buffers had to be forced out, so that records in them may be unfinished.
    bool forced;
    int flushStatus;
};

// Synchronises and flushes until CUPTI has returned each buffer that it held at the start. One thread calls it.
Result settle();

// For the callback of a call that gives a device work. It waits, bounded, while an edge holds new work back.
void admitWork();

}  // namespace warpgauge::edge
