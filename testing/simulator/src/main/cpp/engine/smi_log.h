// A log of nvidia-smi's readings, which NVML can give in place of the model's.
#pragma once

#include <optional>
#include <string>

namespace gpusim::smi_log {

// The text is what nvidia-smi --query-gpu=... --format=csv prints for one GPU. An empty one returns to the model.
void play(const std::string& csv);
bool isPlaying();
// Moves to the next row, and stays at the last.
void advance();
// Returns the present row's number in a column such as "memory.used", if the log has one.
std::optional<double> value(const std::string& column);

}  // namespace gpusim::smi_log
