// CUPTI's Callback API, which has one subscriber.
#pragma once

#include <cstdint>
#include <string>

namespace gpusim::subscriber {

using Callback = void (*)(void*, uint32_t, uint32_t, const void*);

bool subscribe(Callback callback, void* userData);
void unsubscribe();
bool isSubscribed();
void enable(uint32_t domain, uint32_t id, bool on);
void notify(uint32_t domain, uint32_t id, const void* data);
bool isInCallback();

// Returns a function's name, or null. A recording that is played adds the names that it uses.
const char* functionName(uint32_t domain, uint32_t id);
void nameFunction(uint32_t domain, uint32_t id, const std::string& name);

// Tells the subscriber of a fatal error, and stops recording, as CUPTI does.
void failFatally();
bool hasFailedFatally();

// Returns a copy that lasts as long as the process, as the names in CUPTI's records do.
const char* intern(const std::string& text);

}  // namespace gpusim::subscriber
