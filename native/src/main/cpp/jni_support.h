// Conversions for native methods. Text crosses as UTF-8 bytes, since JNI's own strings can't hold arbitrary names.
#pragma once

#include <jni.h>
#include <jvmti.h>

#include <string>
#include <string_view>
#include <vector>

namespace warpgauge {

inline std::string text(JNIEnv* env, jbyteArray bytes) {
    std::string copy(env->GetArrayLength(bytes), '\0');
    env->GetByteArrayRegion(bytes, 0, static_cast<jsize>(copy.size()), reinterpret_cast<jbyte*>(copy.data()));
    return copy;
}

inline jbyteArray bytes(JNIEnv* env, std::string_view text) {
    jsize size = static_cast<jsize>(text.size());
    jbyteArray array = env->NewByteArray(size);
    if (array != nullptr) env->SetByteArrayRegion(array, 0, size, reinterpret_cast<const jbyte*>(text.data()));
    return array;
}

inline jintArray ints(JNIEnv* env, const std::vector<jint>& values) {
    jsize size = static_cast<jsize>(values.size());
    jintArray array = env->NewIntArray(size);
    if (array != nullptr && size > 0) env->SetIntArrayRegion(array, 0, size, values.data());
    return array;
}

inline jlongArray longs(JNIEnv* env, const std::vector<jlong>& values) {
    jsize size = static_cast<jsize>(values.size());
    jlongArray array = env->NewLongArray(size);
    if (array != nullptr && size > 0) env->SetLongArrayRegion(array, 0, size, values.data());
    return array;
}

// Returns a new JVMTI environment, or null if this JVM has none.
inline jvmtiEnv* newTool(JNIEnv* env) {
    JavaVM* vm = nullptr;
    jvmtiEnv* tool = nullptr;
    return env->GetJavaVM(&vm) == JNI_OK && vm->GetEnv(reinterpret_cast<void**>(&tool), JVMTI_VERSION_1_2) == JNI_OK
               ? tool
               : nullptr;
}

}  // namespace warpgauge

#define WARPGAUGE_NATIVE(Class, type, name, ...)                                                                \
    extern "C" JNIEXPORT type JNICALL Java_io_warpgauge_internal_##Class##_##name([[maybe_unused]] JNIEnv* env, \
                                                                                  jclass, ##__VA_ARGS__)
