// Plays a recording as activity records, in real time, on the current context.
#pragma once

#include <string>

namespace gpusim {

// The script is what RecordingScript.java writes.
void play(const std::string& script);

}  // namespace gpusim
