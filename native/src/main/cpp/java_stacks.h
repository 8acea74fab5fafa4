// The Java stack behind a driver call. Taking one runs no Java code and allocates nothing in the Java heap, so it is
// safe inside a JNI critical region. In a critical FFM downcall it never waits for a safepoint either.
#pragma once

#include <jvmti.h>

#include <cstdint>
#include <string>
#include <vector>

namespace warpgauge::java_stacks {

// Returns what went wrong, or an empty string.
std::string start(JNIEnv* env, jvmtiEnv* jvmti);
// Notes this thread's stack for a call, if stacks are on and it has one.
void note(uint32_t correlation);
// Walks no stack until it is resumed. That returns false if it was never started.
void pause();
bool resume();

// Returns each frame's method and bytecode index, innermost first.
std::vector<jlong> framesOf(int64_t stack);

// Returns a frame's class signature, method, line and file, each after a semicolon, which no method's name can have.
// For a native method it returns nothing.
std::string describe(JNIEnv* env, jmethodID method, jint bytecodeIndex);

}  // namespace warpgauge::java_stacks
