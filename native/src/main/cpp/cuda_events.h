// Links each wait on a CUDA event to the call that recorded it. CUPTI has a kind of record for that, but in 12.8 and
// 12.9 enabling it also times every event on the device, which changes the program that is being measured.
#pragma once

#include "nvidia_abi.h"

namespace warpgauge::cuda_events {

void recorded(void* event, Context context, Stream stream, bool perThreadStream, uint32_t correlation);
void awaited(void* event, uint32_t correlation);

}  // namespace warpgauge::cuda_events
