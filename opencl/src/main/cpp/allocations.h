// Buffers, images and shared virtual memory. They are freed when the client lets go of them: a runtime's own destructor
// callbacks come at any later time, or only as the process exits.
#pragma once

#include <optional>

#include "records.h"

namespace warpgauge::opencl::allocations {

void addHooks();

// A runtime keeps a buffer or an image for as long as it is mapped.
void mapped(Mem mem);
void unmapped(const Record& call, Mem mem);

Memory memoryOf(Mem buffer);

// Returns the size of the shared virtual memory that a pointer lies in, if it lies in any.
std::optional<int64_t> svmAround(const void* pointer);

}  // namespace warpgauge::opencl::allocations
