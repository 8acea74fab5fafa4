// A few of JCuda's runtime methods. Its own library has NVIDIA's cudart linked in, which speaks to the driver through
// a private interface, so that library runs only on a real one.
#include <jni.h>

#include <cstddef>
#include <initializer_list>

extern "C" {
int cudaGetDeviceCount(int* count);
int cudaSetDevice(int device);
int cudaMalloc(void** address, size_t bytes);
int cudaFree(void* address);
int cudaMemcpy(void* to, const void* from, size_t bytes, int direction);
int cudaMemset(void* address, int value, size_t bytes);
int cudaDeviceSynchronize();
}

namespace {

jfieldID fieldOf(JNIEnv* env, jobject pointer, const char* name, const char* type) {
    return env->GetFieldID(env->GetObjectClass(pointer), name, type);
}

void* addressIn(JNIEnv* env, jobject pointer) {
    return reinterpret_cast<void*>(env->GetLongField(pointer, fieldOf(env, pointer, "nativePointer", "J")) +
                                   env->GetLongField(pointer, fieldOf(env, pointer, "byteOffset", "J")));
}

// Returns null unless the pointer is to a Java array.
jarray arrayIn(JNIEnv* env, jobject pointer) {
    jobject buffer = env->GetObjectField(pointer, fieldOf(env, pointer, "buffer", "Ljava/nio/Buffer;"));
    if (buffer == nullptr) return nullptr;
    jmethodID array = env->GetMethodID(env->FindClass("java/nio/Buffer"), "array", "()Ljava/lang/Object;");
    return static_cast<jarray>(env->CallObjectMethod(buffer, array));
}

}  // namespace

#define JCUDA(name, ...)                                                                                            \
    extern "C" JNIEXPORT jint JNICALL Java_jcuda_runtime_JCuda_##name##Native([[maybe_unused]] JNIEnv* env, jclass, \
                                                                              ##__VA_ARGS__)

JCUDA(cudaGetDeviceCount, jintArray result) {
    int count = 0;
    int status = cudaGetDeviceCount(&count);
    env->SetIntArrayRegion(result, 0, 1, &count);
    return status;
}

JCUDA(cudaSetDevice, jint device) { return cudaSetDevice(device); }

JCUDA(cudaMalloc, jobject pointer, jlong bytes) {
    void* address = nullptr;
    int status = cudaMalloc(&address, bytes);
    env->SetLongField(pointer, fieldOf(env, pointer, "nativePointer", "J"), reinterpret_cast<jlong>(address));
    return status;
}

JCUDA(cudaFree, jobject pointer) { return cudaFree(addressIn(env, pointer)); }

// Like JCuda, this copies an array inside a critical region.
JCUDA(cudaMemcpy, jobject to, jobject from, jlong bytes, jint direction) {
    jarray arrays[] = {arrayIn(env, to), arrayIn(env, from)};
    void* addresses[] = {addressIn(env, to), addressIn(env, from)};
    for (int side : {0, 1}) {
        if (arrays[side] != nullptr) addresses[side] = env->GetPrimitiveArrayCritical(arrays[side], nullptr);
    }
    int status = cudaMemcpy(addresses[0], addresses[1], bytes, direction);
    for (int side : {1, 0}) {
        if (arrays[side] != nullptr) env->ReleasePrimitiveArrayCritical(arrays[side], addresses[side], 0);
    }
    return status;
}

JCUDA(cudaMemset, jobject pointer, jint value, jlong bytes) {
    return cudaMemset(addressIn(env, pointer), value, bytes);
}

JCUDA(cudaDeviceSynchronize) { return cudaDeviceSynchronize(); }
