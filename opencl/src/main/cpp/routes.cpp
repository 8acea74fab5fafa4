#include "routes.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <mutex>

#include "records.h"

namespace warpgauge::opencl::routes {
namespace {

std::mutex mutex;
int opened = 0;
std::array<std::array<void*, kSlots>, kMost> layerTables;
std::array<void**, kMost> swapped;

void** tableOf(const void* object) { return *static_cast<void** const*>(object); }

bool isSwapped(void** table) { return std::find(swapped.begin(), swapped.end(), table) != swapped.end(); }

// The target may be the table itself, which other threads are reading.
void open(void* const* table, int slots, bool isLayer, void** target) {
    int route = opened++;
    detail::behind[route].isLayer = isLayer;
    std::copy_n(table, slots, detail::behind[route].functions.begin());
    for (int slot = 0; slot < slots; slot++) {
        void* entry = detail::entries[route][slot];
        if (entry != nullptr && table[slot] != nullptr) __atomic_store_n(&target[slot], entry, __ATOMIC_RELEASE);
    }
}

}  // namespace

void swapTableOf(const void* object, int slots) {
    std::lock_guard lock(mutex);
    void** table = tableOf(object);
    if (isSwapped(table) || opened == kMost) return;
    size_t intoPage = reinterpret_cast<uintptr_t>(table) % sysconf(_SC_PAGESIZE);
    // The pages stay writable, since they may have been so already.
    if (mprotect(reinterpret_cast<char*>(table) - intoPage, intoPage + slots * sizeof(void*), PROT_READ | PROT_WRITE) !=
        0)
        return;
    swapped[opened] = table;
    open(table, slots, false, table);
}

void checkTableOf(const Runtime& cl, const void* object) noexcept {
    if (cl.isLayer || object == nullptr) return;
    std::lock_guard lock(mutex);
    if (!isSwapped(tableOf(object))) records::report(Trouble::kOutOfPlace);
}

extern "C" __attribute__((visibility("default"))) Status clGetLayerInfo(Uint what, size_t size, void* value,
                                                                        size_t* needed) {
    Uint version = kLayerApi100;
    if (what != kLayerApiVersion || (value != nullptr && size < sizeof version)) return kInvalidValue;
    if (value != nullptr) std::memcpy(value, &version, sizeof version);
    if (needed != nullptr) *needed = sizeof version;
    return 0;
}

extern "C" __attribute__((visibility("default"))) Status clInitLayer(Uint given, void* const* next, Uint* returned,
                                                                     void* const** table) {
    std::lock_guard lock(mutex);
    if (next == nullptr || returned == nullptr || table == nullptr || opened == kMost) return kInvalidValue;
    *returned = std::min<Uint>(given, kSlots);
    void** layer = layerTables[opened].data();
    std::copy_n(next, *returned, layer);
    open(next, static_cast<int>(*returned), true, layer);
    *table = layer;
    return 0;
}

}  // namespace warpgauge::opencl::routes
