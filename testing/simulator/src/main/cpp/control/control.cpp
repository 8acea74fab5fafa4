// The native methods of Simulator.java.
#include <jni.h>

#include <atomic>
#include <cstdlib>
#include <random>

#include "driver/api.h"
#include "engine/activity.h"
#include "engine/counters.h"
#include "engine/smi_log.h"
#include "engine/subscriber.h"
#include "player.h"

using namespace gpusim;

namespace {

thread_local std::vector<uint32_t> openMarkers;
thread_local std::minstd_rand dice;

std::string text(JNIEnv* env, jstring string) {
    const char* characters = env->GetStringUTFChars(string, nullptr);
    std::string copy = characters;
    env->ReleaseStringUTFChars(string, characters);
    return copy;
}

void requireContext() {
    if (int status = ensureContext()) violation("no context could be made: error " + std::to_string(status));
}

// NVTX reaches CUPTI only if the native environment names it.
void mark(uint32_t flags, uint32_t id, const char* name) {
    if (std::getenv("NVTX_INJECTION64_PATH") == nullptr) return;
    activity::emit(MarkerRecord{KIND_MARKER, flags, stamp(now()), id, {}, {0, activity::threadId(), 0}, name});
}

}  // namespace

#define NATIVE(name, ...)                                                                                        \
    extern "C" JNIEXPORT void JNICALL Java_io_warpgauge_simulator_Simulator_##name([[maybe_unused]] JNIEnv* env, \
                                                                                   jclass, ##__VA_ARGS__)

NATIVE(set, jstring knob, jlong value) { setKnob(text(env, knob), value); }

extern "C" JNIEXPORT jlong JNICALL Java_io_warpgauge_simulator_Simulator_get(JNIEnv* env, jclass, jstring name) {
    return knob(text(env, name));
}

NATIVE(launch, jstring name, jlong nanos, jint count) {
    requireContext();
    Work work{KIND_CONCURRENT_KERNEL, nanos, {}, {}};
    work.kernel.name = subscriber::intern(text(env, name));
    work.kernel.gridX = work.kernel.gridY = work.kernel.gridZ = work.kernel.blockY = work.kernel.blockZ = 1;
    work.kernel.blockX = 256;
    work.kernel.registersPerThread = 32;
    for (int i = 0; i < count; i++) {
        GPUSIM_CALL(cuLaunchKernel, kContext).run([&](Call& call) {
            Work noisy = work;
            if (double noise = static_cast<double>(knob("noisePercent")) / 100; noise > 0)
                noisy.nanos += static_cast<int64_t>(static_cast<double>(nanos) *
                                                    std::uniform_real_distribution(-noise, noise)(dice));
            submit(call.stream(nullptr), noisy, call.correlation);
            return 0;
        });
    }
}

NATIVE(synchronize) {
    requireContext();
    cuCtxSynchronize();
}

NATIVE(synchronizeInCriticalRegion, jintArray pinned) {
    requireContext();
    void* elements = env->GetPrimitiveArrayCritical(pinned, nullptr);
    cuCtxSynchronize();
    env->ReleasePrimitiveArrayCritical(pinned, elements, 0);
}

NATIVE(playScript, jstring script) {
    requireContext();
    play(text(env, script));
}

NATIVE(playCounters, jstring table) { counters::play(text(env, table)); }

NATIVE(playSensorLog, jstring csv) { smi_log::play(text(env, csv)); }

NATIVE(nvtxPush, jstring name) {
    static std::atomic<uint32_t> nextId{1};
    openMarkers.push_back(nextId++);
    mark(FLAG_MARKER_START, openMarkers.back(), subscriber::intern(text(env, name)));
}

NATIVE(nvtxPop) {
    if (openMarkers.empty()) violation("an NVTX range was popped that was never pushed");
    mark(FLAG_MARKER_END, openMarkers.back(), nullptr);
    openMarkers.pop_back();
}

NATIVE(deliver) { activity::flush(false); }

NATIVE(failFatally) { subscriber::failFatally(); }
