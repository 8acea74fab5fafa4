// Reads, writes, copies, fills, maps and migrations.
#pragma once

namespace warpgauge::opencl::transfers {

void addHooks();

}  // namespace warpgauge::opencl::transfers
