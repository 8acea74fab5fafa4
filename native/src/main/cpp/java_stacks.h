// The Java stack behind a driver call. Taking one runs no Java code, allocates nothing in the JVM and never waits for a
// safepoint, so it is safe inside a JNI critical region and a critical FFM downcall.
#pragma once

#include <jvmti.h>

#include <cstdint>
#include <string>

namespace warpgauge::java_stacks {

// Returns what went wrong, or an empty string.
std::string start(JNIEnv* env, jvmtiEnv* jvmti);
// Notes this thread's stack for a call, if stacks are on and it has one.
void note(uint32_t correlation);
// Returns a line for each frame that isn't native, innermost first: class signature, method, file and line, with tabs
// between.
std::string describe(JNIEnv* env, int64_t stack);

}  // namespace warpgauge::java_stacks
