#include "loaders.h"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <set>
#include <vector>

#include "records.h"
#include "routes.h"
#include "signals.h"

namespace warpgauge::opencl::loaders {
namespace {

// A loader finds a library that is already in the process by this name. In a child process it finds none, and goes on.
constexpr const char* kLayerName = "libwarpgauge-opencl.so";

struct Known {
    Runtime loader;
    Platform platform;
    Device device;
};

// This is complete before any hook reads it.
auto& devices = *new std::vector<Known>();
std::atomic<bool> devicesAreListed{false};
auto& seen = *new std::set<std::string>();
auto& described = *new std::string();
thread_local bool reached = false;

void askForLayer() {
    const char* given = std::getenv("OPENCL_LAYERS");
    std::string layers = given != nullptr ? given : "";
    if ((':' + layers + ':').find(':' + std::string(kLayerName) + ':') != std::string::npos) return;
    setenv("OPENCL_LAYERS", (layers.empty() ? kLayerName : layers + ':' + kLayerName).c_str(), 1);
}

template <int Index, typename Signature>
bool bind(Runtime& loader, void* library, Slot<Index, Signature> function) {
    loader.functions[Index] = dlsym(library, function.name);
    return loader.functions[Index] != nullptr;
}

template <typename Handle, typename Function, typename... Question>
std::vector<Handle> list(const Runtime& loader, Function function, Question... question) {
    Uint count = 0;
    if (loader(function, question..., 0, nullptr, &count) != 0 || count == 0) return {};
    std::vector<Handle> handles(count);
    return loader(function, question..., count, handles.data(), nullptr) == 0 ? handles : std::vector<Handle>();
}

bool isInPlace(const Runtime& loader, Platform platform) {
    reached = false;
    loader.askBytes(clGetPlatformInfo, platform, kPlatformVersion);
    return reached;
}

// An older platform's table is shorter, and what follows it isn't ours to write.
int slotsOf(const Runtime& loader, Platform platform) {
    std::string version = loader.askText(clGetPlatformInfo, platform, kPlatformVersion);
    for (auto [least, slots] : {std::pair{"OpenCL 3", kSlots},
                                {"OpenCL 2.1", 144},
                                {"OpenCL 2", 137},
                                {"OpenCL 1.2", 109},
                                {"OpenCL 1.1", 89}}) {
        if (version >= least) return slots;
    }
    return 66;
}

Entry enter(void* library) {
    Runtime loader;
    if (!bind(loader, library, clGetPlatformIDs) || !bind(loader, library, clGetPlatformInfo) ||
        !bind(loader, library, clGetDeviceIDs) || !bind(loader, library, clGetDeviceInfo)) {
        return Entry::kNoLoader;
    }
    Entry entry = Entry::kLayer;
    for (Platform platform : list<Platform>(loader, clGetPlatformIDs)) {
        std::vector<Device> found = list<Device>(loader, clGetDeviceIDs, platform, kAllDevices);
        if (!found.empty() && !isInPlace(loader, platform)) {
            int slots = slotsOf(loader, platform);
            routes::swapTableOf(platform, slots);
            for (Device device : found) routes::swapTableOf(device, slots);
            if (!isInPlace(loader, platform)) return Entry::kRefused;
            entry = Entry::kTable;
        }
        for (Device device : found) {
            auto isIt = [&](const Known& known) { return known.device == device; };
            if (!devicesAreListed && std::none_of(devices.begin(), devices.end(), isIt))
                devices.push_back({loader, platform, device});
        }
    }
    return entry;
}

// Returns the loaders in the process that haven't been entered. They are never closed, as the routes point into them.
std::vector<void*> newcomers() {
    std::vector<std::string> paths;
    dl_iterate_phdr(
        [](dl_phdr_info* object, size_t, void* found) {
            if (std::strstr(object->dlpi_name, "/libOpenCL") != nullptr) {
                records::safely(
                    [&] { static_cast<std::vector<std::string>*>(found)->emplace_back(object->dlpi_name); });
            }
            return 0;
        },
        &paths);
    std::vector<void*> libraries;
    for (const std::string& path : paths) {
        if (!seen.insert(path).second) continue;
        void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
        if (library != nullptr) libraries.push_back(library);
        if (described.empty()) described = path;
    }
    return libraries;
}

}  // namespace

Entry enter() {
    routes::intercept(clGetPlatformInfo, [](const Runtime& cl, auto... arguments) {
        reached = true;
        return cl(clGetPlatformInfo, arguments...);
    });
    askForLayer();
    // Clients differ in the name that they open, and the two can be different loaders.
    std::string problem = dlopen("libOpenCL.so.1", RTLD_LAZY) == nullptr ? dlerror() : "it lacks OpenCL's functions";
    dlopen("libOpenCL.so", RTLD_LAZY);
    routes::recording = true;
    signals::Keeper keeper;
    Entry all = Entry::kNoLoader;
    for (void* library : newcomers()) {
        Entry entry = enter(library);
        if (entry == Entry::kRefused) return entry;
        all = std::max(all, entry);
    }
    devicesAreListed = true;
    if (all == Entry::kNoLoader) described = problem;
    return all;
}

void enterNewcomers() {
    for (void* library : newcomers()) {
        Entry entry = enter(library);
        if (entry == Entry::kTable) records::report(Trouble::kLateLoader);
        if (entry == Entry::kRefused) records::report(Trouble::kOutOfPlace);
    }
}

std::string description() { return described; }

int deviceCount() { return static_cast<int>(devices.size()); }

std::string askDevice(int index, Uint what) {
    return devices[index].loader.askBytes(clGetDeviceInfo, devices[index].device, what);
}

std::string askPlatformOf(int index, Uint what) {
    return devices[index].loader.askBytes(clGetPlatformInfo, devices[index].platform, what);
}

int indexOf(const Runtime& cl, Device device) {
    constexpr int kDeepest = 8;
    for (int depth = 0; devicesAreListed && device != nullptr && depth < kDeepest; depth++) {
        for (int index = 0; index < deviceCount(); index++) {
            if (devices[index].device == device) return index;
        }
        device = cl.ask<Device>(clGetDeviceInfo, device, kDeviceParent);
    }
    return -1;
}

}  // namespace warpgauge::opencl::loaders
