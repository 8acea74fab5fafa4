#include "base.h"

#include <time.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <set>
#include <sstream>

namespace gpusim {

namespace {

constexpr int kViolationStatus = 97;

struct Knobs {
    std::mutex mutex;
    std::map<std::string, int64_t> values;
    std::atomic<bool> anyFault{false};

    void set(const std::string& name, int64_t value) {
        static const auto* known = new std::set<std::string>{"cuda",
                                                             "devices",
                                                             "drop",
                                                             "lose",
                                                             "zeroTimes",
                                                             "reverseTimes",
                                                             "stretchPercent",
                                                             "noisePercent",
                                                             "withhold",
                                                             "badKind",
                                                             "truncate",
                                                             "clockJump",
                                                             "otherSubscriber",
                                                             "refuseKind",
                                                             "muteCallbacks",
                                                             "throttle",
                                                             "otherProcesses",
                                                             "mig",
                                                             "prohibited",
                                                             "noDramCounter",
                                                             "reservedMebibytes",
                                                             "computeMajor",
                                                             "timesUnderCounters",
                                                             "fault",
                                                             "cuptiVersion",
                                                             "integrated",
                                                             "processListings",
                                                             "recordMappings",
                                                             "noPoolRecords"};
        bool fault = name.rfind("fail.", 0) == 0 || name.rfind("crash.", 0) == 0 || name.rfind("hang.", 0) == 0;
        if (!fault && name.rfind("tell.", 0) != 0 && known->count(name) == 0)
            violation("there is no knob named " + name);
        std::lock_guard lock(mutex);
        values[name] = value;
        if (fault) anyFault = true;
    }
};

Knobs& knobs() {
    static Knobs* all = [] {
        auto* parsed = new Knobs();
        const char* text = std::getenv("GPUSIM");
        std::istringstream entries(text != nullptr ? text : "");
        for (std::string entry; std::getline(entries, entry, ',');) {
            if (entry.empty()) continue;
            size_t equals = entry.find('=');
            char* end = nullptr;
            int64_t value = equals == std::string::npos ? 1 : std::strtoll(entry.c_str() + equals + 1, &end, 10);
            if (end != nullptr && *end != '\0') violation("the knob " + entry + " needs a whole number");
            parsed->set(entry.substr(0, equals), value);
        }
        return parsed;
    }();
    return *all;
}

int64_t read(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return time.tv_sec * 1'000'000'000LL + time.tv_nsec;
}

}  // namespace

int64_t knob(const std::string& name, int64_t otherwise) {
    std::lock_guard lock(knobs().mutex);
    auto found = knobs().values.find(name);
    return found == knobs().values.end() ? otherwise : found->second;
}

void setKnob(const std::string& name, int64_t value) { knobs().set(name, value); }

bool spend(const char* name) {
    std::lock_guard lock(knobs().mutex);
    auto found = knobs().values.find(name);
    if (found == knobs().values.end() || found->second <= 0) return false;
    found->second--;
    return true;
}

int injectedFault(const char* function) {
    if (!knobs().anyFault) return 0;
    if (knob(std::string("crash.") + function) != 0) std::raise(SIGSEGV);
    if (knob(std::string("hang.") + function) != 0) sleepUntil(INT64_MAX);
    int error = static_cast<int>(knob(std::string("fail.") + function));
    if (error != 0 && spend((std::string("tell.") + function).c_str()))
        std::fprintf(stderr, "gpusim: made to fail: %s\n", function);
    return error;
}

int64_t now() { return read(CLOCK_MONOTONIC); }

void sleepUntil(int64_t nanos) {
    // Sleeping overshoots, so the last stretch spins, as the driver does.
    constexpr int64_t kSpinNanos = 2'000'000;
    for (int64_t left = nanos - now(); left > 0; left = nanos - now()) {
        if (left > kSpinNanos)
            usleep(static_cast<useconds_t>(std::min<int64_t>(left - kSpinNanos, 500'000'000) / 1000));
    }
}

uint64_t stamp(int64_t nanos) {
    static const int64_t offset = read(CLOCK_REALTIME) - now();
    return nanos + offset + knob("clockJump");
}

void violation(const std::string& what) {
    std::fprintf(stderr, "gpusim: contract violated: %s\n", what.c_str());
    _exit(kViolationStatus);
}

}  // namespace gpusim
