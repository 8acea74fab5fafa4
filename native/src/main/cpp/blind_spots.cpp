#include "blind_spots.h"

#include <iterator>
#include <map>
#include <mutex>
#include <set>
#include <utility>

namespace warpgauge::blind_spots {

namespace {

struct State {
    std::mutex mutex;
    std::map<void*, Context> managed;
    std::set<void*> conditionalGraphs;
    std::set<void*> conditionalExecutables;
    std::set<void*> deviceExecutables;
    int sighted = 0;
};

State& state = *new State();

}  // namespace

void managedAllocated(void* address, Context context) {
    std::lock_guard lock(state.mutex);
    state.managed[address] = context;
    state.sighted |= kManagedMemory;
}

void freed(void* address) {
    std::lock_guard lock(state.mutex);
    state.managed.erase(address);
}

void destroying(Context context) {
    std::lock_guard lock(state.mutex);
    for (auto each = state.managed.begin(); each != state.managed.end();)
        each = each->second == context ? state.managed.erase(each) : std::next(each);
}

void prefetched() {
    std::lock_guard lock(state.mutex);
    state.sighted |= kManagedMemory;
}

void conditionAdded(void* graph) {
    std::lock_guard lock(state.mutex);
    state.conditionalGraphs.insert(graph);
}

void executableDestroyed(void* executable) {
    std::lock_guard lock(state.mutex);
    state.deviceExecutables.erase(executable);
}

void instantiated(void* executable, void* graph, bool launchesFromDevice) {
    std::lock_guard lock(state.mutex);
    state.deviceExecutables.erase(executable);
    if (launchesFromDevice) state.deviceExecutables.insert(executable);
    // The address may have been that of another executable graph, since destroyed.
    state.conditionalExecutables.erase(executable);
    if (state.conditionalGraphs.count(graph) != 0) state.conditionalExecutables.insert(executable);
}

void graphDestroyed(void* graph) {
    std::lock_guard lock(state.mutex);
    state.conditionalGraphs.erase(graph);
}

void graphLaunched(void* executable) {
    std::lock_guard lock(state.mutex);
    if (state.conditionalExecutables.count(executable) != 0) state.sighted |= kConditionalGraph;
    // Only a kernel in a graph can launch one, and it may launch any.
    if (!state.deviceExecutables.empty()) state.sighted |= kDeviceGraph;
}

int take() {
    std::lock_guard lock(state.mutex);
    return std::exchange(state.sighted, state.managed.empty() ? 0 : kManagedMemory);
}

}  // namespace warpgauge::blind_spots
