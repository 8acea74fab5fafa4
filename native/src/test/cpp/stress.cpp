// Drives the collector's callbacks, contexts and buffers from many threads on the simulator, with no JVM, so that
// ThreadSanitizer can watch. It makes 10,000 edges beside three busy threads, and fails unless every launch is decoded
// or, while the decoding lags on purpose, counted as discarded.
#include <dlfcn.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <thread>
#include <vector>

#include "buffer_pool.h"
#include "call_ids.h"
#include "callbacks.h"
#include "contexts.h"
#include "counter_session.h"
#include "edge.h"
#include "libraries.h"
#include "notes.h"

using namespace warpgauge;

namespace {

constexpr int kConcurrentKernel = 10;
constexpr int kLaunchers = 3;
constexpr int kRounds = 60;
constexpr int kLaunchesInARound = 1000;
constexpr int kEdges = 10'000;

void require(bool holds, const std::string& what) {
    if (holds) return;
    std::fprintf(stderr, "stress: %s failed\n", what.c_str());
    std::_Exit(1);
}

// Every argument of these functions is a pointer or an integer.
template <typename... Arguments>
void call(const char* name, Arguments... arguments) {
    void* function = dlsym(RTLD_DEFAULT, name);
    require(function != nullptr && reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0, name);
}

void attach() {
    require(bindDriver("libcuda.so.1").empty() && bindCupti("libcupti.so.13").empty() && driver.cuInit(0) == 0,
            "loading");
    std::string other;
    require(subscribe(other) == 0 && watchContexts() == 0, "subscribing");
    const std::pair<std::string, Role> roles[] = {{"cuLaunchKernel", Role::kLaunch},
                                                  {"cuCtxDestroy_v2", Role::kRelease},
                                                  {"cuStreamBeginCapture_v2", Role::kBeginCapture},
                                                  {"cuStreamEndCapture", Role::kEndCapture},
                                                  {"cuMemAlloc_v2", Role::kAllocate},
                                                  {"cuMemFree_v2", Role::kFree},
                                                  {"cuEventRecord", Role::kEventRecord},
                                                  {"cuEventSynchronize", Role::kEventSynchronize}};
    for (uint32_t id = 1; id < kCallbackIdLimit; id++) {
        const char* name = nullptr;
        if (cupti.cuptiGetCallbackName(kDriverDomain, id, &name) != 0) continue;
        for (const auto& [function, role] : roles) {
            if (function == name) require(watchDriverFunction(id, role) == 0, function);
        }
    }
    BufferPool::instance().setCap(2 * BufferPool::kBufferBytes);
    require(registerBuffers() == 0 && cupti.cuptiActivityEnable(kConcurrentKernel) == 0, "enabling");
}

void launchRound(int launches) {
    void *context, *module, *kernel, *stream, *event, *graph;
    uint64_t memory = 0;
    call("cuCtxCreate_v2", &context, 0u, 0);
    call("cuModuleLoadData", &module, ".version 7.0 .entry k() {}");
    call("cuModuleGetFunction", &kernel, module, "k");
    call("cuStreamCreate", &stream, 0u);
    call("cuEventCreate", &event, 0u);
    call("cuMemAlloc_v2", &memory, size_t{256});
    for (int i = 0; i < launches; i++)
        call("cuLaunchKernel", kernel, 1u, 1u, 1u, 32u, 1u, 1u, 0u, stream, nullptr, nullptr);
    call("cuEventRecord", event, stream);
    call("cuEventSynchronize", event);
    call("cuStreamBeginCapture_v2", stream, 0);
    call("cuStreamEndCapture", stream, &graph);
    call("cuMemFree_v2", memory);
    call("cuCtxDestroy_v2", context);
}

uint64_t drain() {
    uint64_t records = 0;
    BufferPool& pool = BufferPool::instance();
    for (BufferPool::Filled filled = pool.take(); filled.bytes != nullptr; filled = pool.take()) {
        for (void* record = nullptr; cupti.cuptiActivityGetNextRecord(filled.bytes, filled.validBytes, &record) == 0;)
            records++;
        pool.recycle(filled.bytes);
    }
    return records;
}

// Counting fails whenever its context goes first, which is the race that this is after.
void countBriefly() {
    std::optional<Contexts::Identity> last = Contexts::instance().last();
    try {
        Names metrics("dram__bytes.sum");
        if (!last) return;
        CounterSession& session = CounterSession::instance();
        session.prepare(last->context, Bytes(metrics.data()[0], metrics.data()[0] + 15), metrics, 1, {});
        session.push();
        session.pop();
        session.stop();
    } catch (const Failure&) {  // NOLINT(bugprone-empty-catch)
    }
}

void settle() {
    edge::Result result = edge::settle();
    require(result.flushStatus == 0 && !result.forced, "flushing without force");
}

void edgesBesideBusyThreads() {
    BufferPool::instance().setCap(256 * BufferPool::kBufferBytes);
    std::atomic<bool> done{false};
    std::atomic<uint64_t> launched{0};
    std::vector<std::thread> threads;
    threads.reserve(kLaunchers);
    for (int i = 0; i < kLaunchers; i++) {
        threads.emplace_back([&] {
            for (; !done; launched += kLaunchesInARound) launchRound(kLaunchesInARound);
        });
    }
    uint64_t decoded = 0;
    uint64_t heard = 0;
    for (int i = 0; i <= kEdges; i++) {
        if (i == kEdges) {
            done = true;
            for (std::thread& thread : threads) thread.join();
        }
        heard += CallIds::launches().take().size();
        settle();
        decoded += drain();
        require(decoded >= heard, "an edge's bringing every launch before it");
    }
    std::printf("%d edges, %lu launches, %lu decoded\n", kEdges, launched.load(), decoded);
    require(decoded == launched && BufferPool::instance().takeDiscardedRecords() == 0, "losing nothing");
}

void countingAndDiscarding() {
    std::atomic<int> running{kLaunchers};
    std::atomic<uint64_t> decoded{0};
    std::vector<std::thread> threads;
    threads.reserve(kLaunchers);
    for (int i = 0; i < kLaunchers; i++) {
        threads.emplace_back([&] {
            for (int round = 0; round < kRounds; round++) launchRound(kLaunchesInARound);
            running--;
        });
    }
    threads.emplace_back([&] {
        // It lags, so that the cap is passed too.
        for (; running > 0; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
            BufferPool::instance().awaitFilled(10);
            decoded += drain();
        }
    });
    uint64_t discarded = 0;
    size_t noted = 0;
    for (bool last = false; !last; std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
        last = running == 0;
        if (!last) countBriefly();
        settle();
        discarded += BufferPool::instance().takeDiscardedRecords();
        noted += notes::take().size() / 4;
    }
    for (std::thread& thread : threads) thread.join();
    decoded += drain();
    std::printf("%lu records decoded, %lu discarded, %zu waits noted\n", decoded.load(), discarded, noted);
    constexpr size_t kAllRounds = size_t{kLaunchers} * kRounds;
    require(decoded + discarded == kAllRounds * kLaunchesInARound && noted == kAllRounds, "the count");
}

}  // namespace

int main() {
    attach();
    require(bindProfiler("libcupti.so.13").empty(), "binding the profiler");
    profiler::cuptiProfilerInitialize({});
    countingAndDiscarding();
    CallIds::launches().take();
    edgesBesideBusyThreads();
}
