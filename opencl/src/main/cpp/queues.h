// The client's command queues. Each is made with profiling on, which the client isn't shown unless it asked for it.
#pragma once

#include "runtime.h"

namespace warpgauge::opencl::queues {

struct Facts {
    int64_t id = 0;
    Device device = nullptr;
    int deviceIndex = -1;
    bool isInOrder = true;
    // What its client had prepared by then is unknown, such as the extension functions that it had looked up.
    bool isFromBeforeRecording = false;
};

void addHooks();

// Returns the facts of a queue that has just been used, even one that was made before the recorder started.
Facts use(const Runtime& cl, Queue queue);

// Sends the commands of all queues to their devices.
void flushAll();

}  // namespace warpgauge::opencl::queues
