// What the collector learns by itself, beside CUPTI's records, on its way to the thread that decodes.
#pragma once

#include <cstdint>
#include <vector>

namespace warpgauge::notes {

// The numbers that follow each kind are those that Notes.java reads.
enum Kind : int64_t { kGcPause = 1, kEventWait, kCallSite };

// A note only explains other records, so past a cap it is dropped without making a profile incomplete.
void add(Kind kind, int64_t first, int64_t second, int64_t third = 0);
// Returns four numbers for each note.
std::vector<int64_t> take();

}  // namespace warpgauge::notes
