#include "kernels.h"

#include <cstring>
#include <mutex>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "commands.h"

namespace warpgauge::opencl::kernels {
namespace {

using commands::Accepted;

std::mutex mutex;
// Every creation of a program overwrites the entry of an earlier one at its address.
auto& digests = *new std::unordered_map<Program, uint64_t>();
// The options with which a program, or the parts that it was linked of, were compiled.
auto& compileOptions = *new std::unordered_map<Program, std::string>();
auto& idsOfKernels = *new std::unordered_map<Kernel, int64_t>();
auto& idsOfDescriptions = *new std::unordered_map<std::string, int64_t>();
auto& descriptions = *new std::vector<const std::string*>();

// FNV-1a. Names in baselines depend on it. A checkout on Windows has the same programs, so carriage returns don't
// count.
struct Digest {
    uint64_t value = 0xcbf29ce484222325;
    Digest& add(std::string_view bytes) {
        for (char byte : bytes) {
            if (byte != '\r' && byte != '\0') value = (value ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
        }
        return *this;
    }
};

uint64_t digestOf(const Runtime& cl, Program program) {
    {
        std::lock_guard lock(mutex);
        auto found = digests.find(program);
        if (found != digests.end()) return found->second;
    }
    return Digest().add(cl.askText(clGetProgramInfo, program, kProgramSource)).value;
}

Program created(Program program, const std::function<void(Digest&)>& fill) noexcept {
    if (program != nullptr)
        records::safely([&] {
            Digest digest;
            fill(digest);
            std::lock_guard lock(mutex);
            digests[program] = digest.value;
            compileOptions.erase(program);
        });
    return program;
}

// The description gets a digest to fill, and the client's arguments after the context.
template <typename Function, typename Describe>
void watchCreation(Function function, Describe describe) {
    routes::intercept(function, [=](const Runtime& cl, Context context, auto... arguments) {
        auto fill = [&](Digest& digest) { describe(digest, arguments...); };
        return created(cl(function, context, arguments...), std::ref(fill));
    });
}

template <typename Function, typename... Arguments>
auto build(const Runtime& cl, Function function, Arguments... arguments) {
    Record record = records::begin(function, Does::kOther);
    auto result = cl(function, arguments...);
    records::markReturn(record);
    record.work = Work::kBuild;
    records::add(record);
    return result;
}

template <typename Function>
void recordBuilds(Function function) {
    records::declare(function);
    routes::intercept(function,
                      [=](const Runtime& cl, auto... arguments) { return build(cl, function, arguments...); });
}

std::string compileOptionsOf(Program program) {
    std::lock_guard lock(mutex);
    auto found = compileOptions.find(program);
    return found != compileOptions.end() ? found->second : "";
}

void keepCompileOptions(Program program, std::string options) {
    std::lock_guard lock(mutex);
    compileOptions[program] = std::move(options);
}

Program link(const Runtime& cl, Context context, Uint deviceCount, const Device* devices, const char* options,
             Uint count, const Program* parts, OnBuilt onBuilt, void* data, Status* status) {
    auto fill = [&](Digest& digest) {
        for (Uint i = 0; i < count; i++) digest.add(std::to_string(digestOf(cl, parts[i])));
    };
    Program program =
        created(build(cl, clLinkProgram, context, deviceCount, devices, options, count, parts, onBuilt, data, status),
                std::ref(fill));
    if (program != nullptr)
        records::safely([&] {
            std::string all;
            for (Uint i = 0; i < count; i++) all += compileOptionsOf(parts[i]) + ' ';
            keepCompileOptions(program, all);
        });
    return program;
}

int64_t idOf(const std::string& description) {
    std::lock_guard lock(mutex);
    descriptions.reserve(idsOfDescriptions.size() + 1);
    auto [entry, isNew] = idsOfDescriptions.emplace(description, descriptions.size());
    if (isNew) descriptions.push_back(&entry->first);
    return entry->second;
}

int64_t idOf(const Runtime& cl, Kernel kernel, Device device) {
    {
        std::lock_guard lock(mutex);
        auto found = idsOfKernels.find(kernel);
        if (found != idsOfKernels.end()) return found->second;
    }
    auto program = cl.ask<Program>(clGetKernelInfo, kernel, kKernelProgram);
    int64_t id =
        idOf(cl.askText(clGetKernelInfo, kernel, kKernelName) + '\n' + std::to_string(digestOf(cl, program)) + '\n' +
             compileOptionsOf(program) + cl.askText(clGetProgramBuildInfo, program, device, kBuildOptions));
    std::lock_guard lock(mutex);
    return idsOfKernels[kernel] = id;
}

void launch(Accepted command, Kernel kernel, Uint dimensions, Sizes global, Sizes local) {
    Record& record = command.record;
    record.does = Does::kLaunch;
    record.work = Work::kKernel;
    record.launch.kernel = idOf(command.cl, kernel, command.device);
    for (Uint i = 0; i < 3; i++) {
        // Since OpenCL 2.1 a launch may have no work-items.
        record.launch.global[i] = i >= dimensions ? 1 : global != nullptr ? static_cast<int64_t>(global[i]) : 0;
        if (local != nullptr) record.launch.local[i] = i < dimensions ? static_cast<int64_t>(local[i]) : 1;
    }
    if (local != nullptr)
        record.bytes = command.cl.ask<int64_t>(clGetKernelWorkGroupInfo, kernel, command.device, kKernelLocalBytes);
}

void watchPrograms() {
    watchCreation(
        clCreateProgramWithSource, [](Digest& digest, Uint count, const char** texts, Sizes lengths, auto...) {
            for (Uint i = 0; i < count; i++)
                digest.add({texts[i], lengths != nullptr && lengths[i] > 0 ? lengths[i] : std::strlen(texts[i])});
        });
    watchCreation(clCreateProgramWithBinary,
                  [](Digest& digest, Uint, const Device*, Sizes lengths, const unsigned char** binaries, auto...) {
                      if (binaries[0] != nullptr) digest.add({reinterpret_cast<const char*>(binaries[0]), lengths[0]});
                  });
    watchCreation(clCreateProgramWithIL, [](Digest& digest, const void* code, size_t length, auto...) {
        digest.add({static_cast<const char*>(code), length});
    });
    watchCreation(clCreateProgramWithBuiltInKernels,
                  [](Digest& digest, Uint, const Device*, const char* names, auto...) { digest.add(names); });
    recordBuilds(clBuildProgram);
    records::declare(clCompileProgram);
    routes::intercept(clCompileProgram, [](const Runtime& cl, Program program, Uint count, const Device* devices,
                                           const char* options, auto... rest) {
        records::safely([&] { keepCompileOptions(program, options != nullptr ? options : ""); });
        return build(cl, clCompileProgram, program, count, devices, options, rest...);
    });
    records::declare(clLinkProgram);
    routes::intercept(clLinkProgram, link);
}

}  // namespace

void addHooks() {
    watchPrograms();
    routes::intercept(clReleaseKernel, [](const Runtime& cl, Kernel kernel) {
        {
            // If this is the last reference, the next kernel at this address is another.
            std::lock_guard lock(mutex);
            idsOfKernels.erase(kernel);
        }
        return cl(clReleaseKernel, kernel);
    });
    commands::record(clEnqueueNDRangeKernel,
                     [](Accepted command, Kernel kernel, Uint dimensions, Sizes, Sizes global, Sizes local, auto...) {
                         launch(command, kernel, dimensions, global, local);
                     });
    commands::record(clEnqueueTask, [](Accepted command, Kernel kernel, auto...) {
        size_t one = 1;
        launch(command, kernel, 1, &one, &one);
    });
    commands::record(clEnqueueNativeKernel, [](Accepted command, auto...) {
        command.record.does = Does::kLaunch;
        command.record.work = Work::kKernel;
        command.record.launch = {idOf("native_kernel\n\n"), {1, 1, 1}, {}};
    });
    // These are no work, but they can make later commands wait for a user event.
    commands::record(clEnqueueMarkerWithWaitList, [](auto...) {});
    commands::record(clEnqueueBarrierWithWaitList, [](auto...) {});
    routes::intercept(clEnqueueMarker, [](const Runtime& cl, Queue queue, Event* event) {
        Status status = cl(clEnqueueMarker, queue, event);
        if (status == 0)
            records::safely([&] {
                user_events::enqueued(queues::use(cl, queue).id, 0, nullptr, event != nullptr ? *event : nullptr);
            });
        return status;
    });
    routes::intercept(clEnqueueWaitForEvents, [](const Runtime& cl, Queue queue, Uint count, const Event* events) {
        Status status = cl(clEnqueueWaitForEvents, queue, count, events);
        if (status == 0)
            records::safely([&] { user_events::enqueued(queues::use(cl, queue).id, count, events, nullptr); });
        return status;
    });
}

std::string describe(int64_t id) {
    std::lock_guard lock(mutex);
    return *descriptions[id];
}

}  // namespace warpgauge::opencl::kernels
