// Notices what a program does that gives no records: moving managed memory, graphs that kernels launch and, on older
// versions, conditional graphs.
#pragma once

#include "nvidia_abi.h"

namespace warpgauge::blind_spots {

// The bits that Bridge.java reads.
enum Sighting : int { kManagedMemory = 1, kConditionalGraph = 2, kDeviceGraph = 4 };

void managedAllocated(void* address, Context context);
void freed(void* address);
void destroying(Context context);
void prefetched();

// A graph with conditional nodes can't be cloned or nested, so only what is instantiated from it has them.
void conditionAdded(void* graph);
void instantiated(void* executable, void* graph, bool launchesFromDevice);
void executableDestroyed(void* executable);
void graphDestroyed(void* graph);
void graphLaunched(void* executable);

// Returns what has been sighted since the last call.
int take();

}  // namespace warpgauge::blind_spots
