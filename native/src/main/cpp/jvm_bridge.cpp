// The native methods of Notes.java, and the JVM's GC events.
#include <jvmti.h>
#include <time.h>

#include "java_stacks.h"
#include "jni_support.h"
#include "notes.h"

using namespace warpgauge;

namespace {

constexpr const char* kNoJvmti = "this JVM has no JVMTI";

// Only the JVM's own thread uses this, with the world stopped.
int64_t pauseStart = 0;

// This is System.nanoTime's clock.
int64_t now() {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1'000'000'000LL + time.tv_nsec;
}

void pauseEnded(jvmtiEnv*) {
    try {
        if (pauseStart != 0) notes::add(notes::kGcPause, pauseStart, now());
    } catch (...) {  // NOLINT(bugprone-empty-catch): it must not unwind into the JVM, and the note isn't essential
    }
}

}  // namespace

#define NATIVE(type, name, ...) WARPGAUGE_NATIVE(host_Notes, type, name, ##__VA_ARGS__)

NATIVE(jbyteArray, watchGcPauses) {
    jvmtiEnv* tool = newTool(env);
    if (tool == nullptr) return bytes(env, kNoJvmti);
    jvmtiCapabilities wanted{};
    wanted.can_generate_garbage_collection_events = 1;
    jvmtiEventCallbacks callbacks{};
    callbacks.GarbageCollectionStart = [](jvmtiEnv*) { pauseStart = now(); };
    callbacks.GarbageCollectionFinish = pauseEnded;
    int status = tool->AddCapabilities(&wanted);
    if (status == 0) status = tool->SetEventCallbacks(&callbacks, sizeof callbacks);
    if (status == 0)
        status = tool->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_GARBAGE_COLLECTION_START, nullptr);
    if (status == 0)
        status = tool->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_GARBAGE_COLLECTION_FINISH, nullptr);
    return bytes(env, status == 0 ? "" : "JVMTI refused, with error " + std::to_string(status));
}

NATIVE(jbyteArray, watchStacks) {
    if (java_stacks::resume()) return bytes(env, "");
    jvmtiEnv* tool = newTool(env);
    return bytes(env, tool != nullptr ? java_stacks::start(env, tool) : kNoJvmti);
}

NATIVE(void, pauseStacks) { java_stacks::pause(); }

NATIVE(jlongArray, framesOf, jlong stack) { return longs(env, java_stacks::framesOf(stack)); }

NATIVE(jstring, describeFrame, jlong method, jint bytecodeIndex) {
    // JVMTI's names are in the JVM's own form of UTF-8.
    return env->NewStringUTF(java_stacks::describe(env, reinterpret_cast<jmethodID>(method), bytecodeIndex)
                                 .c_str());  // NOLINT(performance-no-int-to-ptr)
}

NATIVE(jlong, stackNoter) { return reinterpret_cast<jlong>(&java_stacks::note); }

NATIVE(jlongArray, take) { return longs(env, notes::take()); }
