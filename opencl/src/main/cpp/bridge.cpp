// The native methods of Bridge.java.
#include <cstdlib>

#include "allocations.h"
#include "extensions.h"
#include "in_flight.h"
#include "jni_support.h"
#include "kernels.h"
#include "loaders.h"
#include "queues.h"
#include "routes.h"
#include "transfers.h"

using namespace warpgauge;
using namespace warpgauge::opencl;

#define NATIVE(type, name, ...) WARPGAUGE_NATIVE(opencl_Bridge, type, name, ##__VA_ARGS__)

NATIVE(jint, enter) {
    queues::addHooks();
    user_events::addHooks();
    in_flight::addHooks();
    kernels::addHooks();
    allocations::addHooks();
    transfers::addHooks();
    extensions::addHooks();
    loaders::Entry entry = loaders::enter();
    // This comes after the runtimes have started, so that it runs before their destructors.
    std::atexit(in_flight::close);
    routes::recording = false;
    return static_cast<jint>(entry);
}

NATIVE(void, record, jlong mostBytes) {
    records::setMostBytes(mostBytes);
    routes::recording = true;
}

NATIVE(void, noteStacksWith, jlong noter) {
    records::noteStacksWith(reinterpret_cast<void (*)(uint32_t)>(noter));  // NOLINT(performance-no-int-to-ptr)
}

NATIVE(jbyteArray, loader) { return bytes(env, loaders::description()); }

NATIVE(jint, deviceCount) { return loaders::deviceCount(); }

NATIVE(jbyteArray, askDevice, jint index, jint what) { return bytes(env, loaders::askDevice(index, what)); }

NATIVE(jbyteArray, askPlatformOf, jint index, jint what) { return bytes(env, loaders::askPlatformOf(index, what)); }

NATIVE(jbyteArray, functionName, jint slot) { return bytes(env, records::nameOf(slot)); }

NATIVE(jbyteArray, describeKernel, jlong id) { return bytes(env, kernels::describe(id)); }

NATIVE(jbyteArray, lastExtension) { return bytes(env, extensions::lastUsed()); }

NATIVE(jlong, thisThread) { return records::thisThread(); }

NATIVE(jlong, nextCorrelation) { return records::nextCorrelation(); }

NATIVE(void, enterNewLoaders) { records::safely(loaders::enterNewcomers); }

NATIVE(jlong, mark) {
    jlong mark = 0;
    records::safely([&] { mark = in_flight::mark(); });
    return mark;
}

NATIVE(jint, poll, jlong mark) {
    auto progress = in_flight::Progress::kRunning;
    records::safely([&] { progress = in_flight::poll(mark); });
    return static_cast<jint>(progress);
}

NATIVE(void, excuseHeld, jlong mark) { in_flight::excuseHeld(mark); }

NATIVE(jlong, waiting) { return static_cast<jlong>(records::waiting()); }

NATIVE(jint, take, jlongArray into) {
    constexpr jsize kNumbers = sizeof(Record) / sizeof(jlong);
    jsize count = 0;
    records::safely([&] {
        std::vector<Record> taken = records::take(env->GetArrayLength(into) / kNumbers);
        count = static_cast<jsize>(taken.size());
        if (count > 0) env->SetLongArrayRegion(into, 0, count * kNumbers, reinterpret_cast<const jlong*>(taken.data()));
    });
    return count;
}

NATIVE(jlongArray, takeTroubles) { return longs(env, records::takeTroubles()); }
