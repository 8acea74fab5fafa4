// The counters that each kernel gives, as a real GPU once gave them. Nothing here is computed.
#pragma once

#include <optional>
#include <string>

namespace gpusim::counters {

// Takes lines of a kernel, a metric and its value, with tabs between, in place of all before. Until then they come from
// the file that GPUSIM_COUNTERS names.
void play(const std::string& table);

std::optional<double> of(const std::string& kernel, const std::string& metric);

}  // namespace gpusim::counters
