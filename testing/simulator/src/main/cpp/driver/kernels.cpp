// The driver: modules and launches. No kernel is executed, so a module is read only for its kernels' names.
#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>

#include "driver/api.h"
#include "engine/activity.h"
#include "engine/counters.h"
#include "engine/subscriber.h"

namespace gpusim {

struct Function {
    KernelRecord record{};
    int mostDynamicShared = 48 << 10;
    std::atomic<bool> loaded{false};
};

struct Module {
    std::map<std::string, Function> functions;
};

namespace {

// Each is CU_FUNC_ATTRIBUTE_ and then its name.
enum : int {
    SHARED_SIZE_BYTES = 1,
    NUM_REGS = 4,
    MAX_DYNAMIC_SHARED_SIZE_BYTES = 8,
    PREFERRED_SHARED_MEMORY_CARVEOUT = 9,
};

constexpr int kRegistersPerThread = 32;
constexpr int64_t kCompileNanos = 500'000;
constexpr int64_t kFunctionLoadNanos = 200'000;

void spendOnFirstUse(uint32_t cause, int64_t nanos) {
    int64_t start = now();
    sleepUntil(start + nanos);
    activity::emit(OverheadRecord{KIND_OVERHEAD, cause, {}, stamp(start), stamp(now())});
    if (cause == OVERHEAD_DRIVER_COMPILER) activity::emit(JitRecord{KIND_JIT, {}, stamp(start), stamp(start + nanos)});
}

// Adds up declarations such as ".shared .align 4 .b8 tile[1024];".
int staticSharedBytes(const std::string& body) {
    int total = 0;
    for (size_t at = body.find(".shared .align"); at != std::string::npos; at = body.find(".shared .align", at + 1)) {
        size_t size = body.find_first_of("[;", at);
        if (size != std::string::npos && body[size] == '[') total += std::atoi(body.c_str() + size + 1);
    }
    return total;
}

int loadModule(Module** module, const std::string& ptx) {
    if (ptx.find(".version") == std::string::npos) return INVALID_IMAGE;
    *module = new Module();
    for (size_t entry = ptx.find(".entry"); entry != std::string::npos;) {
        size_t from = std::min(ptx.size(), ptx.find_first_not_of(" \t\r\n", entry + std::strlen(".entry")));
        std::string name = ptx.substr(from, ptx.find_first_of(" \t\r\n({", from) - from);
        entry = ptx.find(".entry", from);
        KernelRecord& record = (*module)->functions[name].record;
        record.name = subscriber::intern(name);
        record.registersPerThread = kRegistersPerThread;
        record.staticSharedMemory = staticSharedBytes(ptx.substr(from, entry - from));
    }
    spendOnFirstUse(OVERHEAD_DRIVER_COMPILER, kCompileNanos);
    return 0;
}

int findKernel(Call call, Function** function, Module* module, const char* name) {
    return call.run([&](Call&) -> int {
        if (module == nullptr) return INVALID_HANDLE;
        auto found = module->functions.find(name);
        if (found == module->functions.end()) return NOT_FOUND;
        *function = &found->second;
        return 0;
    });
}

// A kernel named spin... lasts the nanoseconds of its first argument, and one with played counters as long as it did
// then. In any other, each thread moves 12 bytes at 85% of the peak rate.
int64_t modelledNanos(const KernelRecord& launch, void** arguments) {
    if (std::strncmp(launch.name, "spin", 4) == 0 && arguments != nullptr) return *static_cast<int64_t*>(arguments[0]);
    if (auto recorded = counters::of(launch.name, "gpu__time_duration.sum")) return static_cast<int64_t>(*recorded);
    double threads = 1.0 * launch.gridX * launch.gridY * launch.gridZ * launch.blockX * launch.blockY * launch.blockZ;
    return 2'000 + static_cast<int64_t>(threads * 12 / (0.85 * kPeakBytesPerNano));
}

}  // namespace

GPUSIM_API int cuModuleLoadData(Module** module, const void* image) {
    return GPUSIM_CALL(cuModuleLoadData, kContext).run([&](Call&) {
        return loadModule(module, static_cast<const char*>(image));
    });
}

GPUSIM_API int cuModuleLoadDataEx(Module** module, const void* image, unsigned, int*, void**) {
    return GPUSIM_CALL(cuModuleLoadDataEx, kContext).run([&](Call&) {
        return loadModule(module, static_cast<const char*>(image));
    });
}

GPUSIM_API int cuModuleLoad(Module** module, const char* path) {
    return GPUSIM_CALL(cuModuleLoad, kContext).run([&](Call&) -> int {
        std::ifstream file(path);
        if (!file) return FILE_NOT_FOUND;
        return loadModule(module, std::string(std::istreambuf_iterator<char>(file), {}));
    });
}

GPUSIM_API int cuModuleUnload(Module* module) {
    return GPUSIM_CALL(cuModuleUnload, kContext).run([&](Call&) {
        delete module;
        return 0;
    });
}

GPUSIM_API int cuModuleGetFunction(Function** function, Module* module, const char* name) {
    return findKernel(GPUSIM_CALL(cuModuleGetFunction, kContext), function, module, name);
}

// A library is a module that belongs to no context.
GPUSIM_API int cuLibraryLoadData(Module** library, const void* image, int*, void**, unsigned, int*, void**, unsigned) {
    return GPUSIM_CALL(cuLibraryLoadData, kInit).run([&](Call&) {
        return loadModule(library, static_cast<const char*>(image));
    });
}

GPUSIM_API int cuLibraryGetKernel(Function** kernel, Module* library, const char* name) {
    return findKernel(GPUSIM_CALL(cuLibraryGetKernel, kInit), kernel, library, name);
}

GPUSIM_API int cuLibraryUnload(Module* library) {
    return GPUSIM_CALL(cuLibraryUnload, kInit).run([&](Call&) {
        delete library;
        return 0;
    });
}

GPUSIM_API int cuFuncGetAttribute(int* value, int attribute, Function* function) {
    return GPUSIM_CALL(cuFuncGetAttribute, kContext).run([&](Call&) -> int {
        if (attribute != NUM_REGS && attribute != SHARED_SIZE_BYTES) return INVALID_VALUE;
        *value = attribute == NUM_REGS ? function->record.registersPerThread : function->record.staticSharedMemory;
        return 0;
    });
}

GPUSIM_API int cuFuncSetAttribute(Function* function, int attribute, int value) {
    return GPUSIM_CALL(cuFuncSetAttribute, kContext).run([&](Call&) -> int {
        if (attribute == MAX_DYNAMIC_SHARED_SIZE_BYTES) {
            function->mostDynamicShared = value;
            function->record.shmemLimitConfig = value > (48 << 10);
        } else if (attribute == PREFERRED_SHARED_MEMORY_CARVEOUT) {
            function->record.isSharedMemoryCarveoutRequested = value >= 0;
            function->record.sharedMemoryCarveoutRequested = static_cast<uint8_t>(value);
        } else {
            return INVALID_VALUE;
        }
        return 0;
    });
}

GPUSIM_API int cuFuncSetCacheConfig(Function* function, int config) {
    return GPUSIM_CALL(cuFuncSetCacheConfig, kContext).run([&](Call&) {
        function->record.cacheConfig = static_cast<uint8_t>(config);
        return 0;
    });
}

GPUSIM_API int cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Function* function, int threads,
                                                           size_t dynamicShared) {
    return GPUSIM_CALL(cuOccupancyMaxActiveBlocksPerMultiprocessor, kContext).run([&](Call&) -> int {
        if (threads < 1) return INVALID_VALUE;
        int shared = (function->record.staticSharedMemory + static_cast<int>(dynamicShared) + 1024 + 127) / 128 * 128;
        *blocks = std::min({32, 64 / ((threads + 31) / 32), (228 << 10) / shared});
        return 0;
    });
}

GPUSIM_API int cuLaunchKernel(Function* function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                              unsigned blockY, unsigned blockZ, unsigned dynamicShared, Stream* stream,
                              void** arguments, void**) {
    return GPUSIM_CALL(cuLaunchKernel, kContext).run([&](Call& call) -> int {
        if (function == nullptr) return INVALID_HANDLE;
        double threads = 1.0 * blockX * blockY * blockZ;
        if (gridX == 0 || gridY == 0 || gridZ == 0 || threads < 1 || threads > 1024) return INVALID_VALUE;
        if (dynamicShared > static_cast<unsigned>(function->mostDynamicShared)) return INVALID_VALUE;
        if (!function->loaded.exchange(true)) spendOnFirstUse(OVERHEAD_LAZY_FUNCTION_LOADING, kFunctionLoadNanos);
        Work work{KIND_CONCURRENT_KERNEL, 0, function->record, {}};
        work.kernel.gridX = gridX;
        work.kernel.gridY = gridY;
        work.kernel.gridZ = gridZ;
        work.kernel.blockX = blockX;
        work.kernel.blockY = blockY;
        work.kernel.blockZ = blockZ;
        work.kernel.dynamicSharedMemory = dynamicShared;
        work.nanos = modelledNanos(work.kernel, arguments);
        submit(call.stream(stream), work, call.correlation);
        return 0;
    });
}

}  // namespace gpusim
