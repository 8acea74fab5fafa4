// The native methods of Bridge.java. Text crosses as UTF-8 bytes, since JNI's own strings can't hold arbitrary names.
#include <cxxabi.h>
#include <jni.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "buffer_pool.h"
#include "callbacks.h"
#include "contexts.h"
#include "libraries.h"

using namespace warpgauge;

namespace {

constexpr size_t kLongestName = 1 << 16;

std::string otherSubscriber;
bool systemThreadIds = false;

std::string text(JNIEnv* env, jbyteArray bytes) {
    std::string copy(env->GetArrayLength(bytes), '\0');
    env->GetByteArrayRegion(bytes, 0, static_cast<jsize>(copy.size()), reinterpret_cast<jbyte*>(copy.data()));
    return copy;
}

jbyteArray bytes(JNIEnv* env, std::string_view text) {
    jsize size = static_cast<jsize>(text.size());
    jbyteArray array = env->NewByteArray(size);
    if (array != nullptr) env->SetByteArrayRegion(array, 0, size, reinterpret_cast<const jbyte*>(text.data()));
    return array;
}

jintArray ints(JNIEnv* env, const std::vector<jint>& values) {
    jsize size = static_cast<jsize>(values.size());
    jintArray array = env->NewIntArray(size);
    if (array != nullptr && size > 0) env->SetIntArrayRegion(array, 0, size, values.data());
    return array;
}

jbyteArray bytesIf(JNIEnv* env, int status, const char* text) {
    return bytes(env, status == 0 && text != nullptr ? std::string_view(text, strnlen(text, kLongestName)) : "");
}

// A query returns its value, or its status negated.
jlong valueIf(int status, jlong value) { return status == 0 ? value : -static_cast<jlong>(status); }

int deviceAt(int ordinal) {
    int device = ordinal;
    driver.cuDeviceGet(&device, ordinal);
    return device;
}

uint8_t* addressOf(JNIEnv* env, jobject buffer) { return static_cast<uint8_t*>(env->GetDirectBufferAddress(buffer)); }

}  // namespace

#define NATIVE(type, name, ...)                                                                                   \
    extern "C" JNIEXPORT type JNICALL Java_io_warpgauge_internal_cuda_Bridge_##name([[maybe_unused]] JNIEnv* env, \
                                                                                    jclass, ##__VA_ARGS__)

NATIVE(jbyteArray, loadLibrary, jbyteArray path) { return bytes(env, loadLibrary(text(env, path).c_str())); }

NATIVE(jbyteArray, bindDriver, jbyteArray path) { return bytes(env, bindDriver(text(env, path).c_str())); }

NATIVE(jbyteArray, bindCupti, jbyteArray path) { return bytes(env, bindCupti(text(env, path).c_str())); }

NATIVE(jboolean, hasSymbol, jbyteArray path, jbyteArray symbol) {
    std::string library = text(env, path);
    return hasSymbol(library.c_str(), text(env, symbol).c_str());
}

NATIVE(void, setEnvironmentIfAbsent, jbyteArray name, jbyteArray value) {
    std::string variable = text(env, name);
    setenv(variable.c_str(), text(env, value).c_str(), 0);
}

NATIVE(jbyteArray, readText, jlong address) { return bytesIf(env, 0, reinterpret_cast<const char*>(address)); }

NATIVE(void, free, jlong address) { std::free(reinterpret_cast<void*>(address)); }

NATIVE(jbyteArray, demangle, jbyteArray mangled) {
    int status = 0;
    char* plain = abi::__cxa_demangle(text(env, mangled).c_str(), nullptr, nullptr, &status);
    jbyteArray result = plain != nullptr ? bytes(env, plain) : mangled;
    std::free(plain);
    return result;
}

NATIVE(jint, initDriver) { return driver.cuInit(0); }

NATIVE(jlong, driverVersion) {
    int version = 0;
    int status = driver.cuDriverGetVersion(&version);
    return valueIf(status, version);
}

NATIVE(jbyteArray, driverErrorName, jint error) {
    const char* name = nullptr;
    int status = driver.cuGetErrorName(error, &name);
    return bytesIf(env, status, name);
}

NATIVE(jlong, deviceCount) {
    int count = 0;
    int status = driver.cuDeviceGetCount(&count);
    return valueIf(status, count);
}

NATIVE(jbyteArray, deviceName, jint ordinal) {
    char name[256] = {};
    return bytesIf(env, driver.cuDeviceGetName(name, sizeof name - 1, deviceAt(ordinal)), name);
}

NATIVE(jbyteArray, deviceUuid, jint ordinal) {
    char uuid[16] = {};
    return bytes(env,
                 std::string_view(uuid, driver.cuDeviceGetUuid_v2(uuid, deviceAt(ordinal)) == 0 ? sizeof uuid : 0));
}

NATIVE(jlong, deviceMemoryBytes, jint ordinal) {
    size_t total = 0;
    int status = driver.cuDeviceTotalMem_v2(&total, deviceAt(ordinal));
    return valueIf(status, static_cast<jlong>(total));
}

NATIVE(jlong, deviceAttribute, jint ordinal, jint attribute) {
    int value = 0;
    int status = driver.cuDeviceGetAttribute(&value, attribute, deviceAt(ordinal));
    return valueIf(status, value);
}

NATIVE(jlong, cuptiVersion) {
    uint32_t version = 0;
    int status = cupti.cuptiGetVersion(&version);
    return valueIf(status, version);
}

NATIVE(jbyteArray, cuptiErrorName, jint error) {
    const char* name = nullptr;
    int status = cupti.cuptiGetResultString(error, &name);
    return bytesIf(env, status, name);
}

NATIVE(jint, subscribe) { return subscribe(otherSubscriber); }

NATIVE(jint, unsubscribe) { return unsubscribe(); }

NATIVE(jbyteArray, otherSubscriber) { return bytes(env, otherSubscriber); }

NATIVE(jint, watchContexts) { return watchContexts(); }

NATIVE(jint, watchFatalErrors) { return watchFatalErrors(); }

NATIVE(jint, watchDriverFunction, jint id, jint role) { return watchDriverFunction(id, static_cast<Role>(role)); }

NATIVE(jbyteArray, callbackName, jint domain, jint id) {
    const char* name = nullptr;
    int status = cupti.cuptiGetCallbackName(domain, id, &name);
    return bytesIf(env, status, name);
}

NATIVE(jbyteArray, fatalError) { return bytes(env, fatalError()); }

NATIVE(void, useSystemThreadIds) { systemThreadIds = cupti.cuptiSetThreadIdType(kSystemThreadIds) == 0; }

NATIVE(jlong, currentThreadId) {
    return systemThreadIds ? static_cast<uint32_t>(syscall(SYS_gettid)) : static_cast<uint32_t>(pthread_self());
}

NATIVE(jint, registerBuffers, jlong capBytes) {
    BufferPool::instance().setCap(capBytes);
    return registerBuffers();
}

NATIVE(jint, enable, jint kind) { return cupti.cuptiActivityEnable(kind); }

NATIVE(jint, disable, jint kind) { return cupti.cuptiActivityDisable(kind); }

NATIVE(jint, flush, jint flags) { return cupti.cuptiActivityFlushAll(flags); }

NATIVE(jlong, timestamp) {
    uint64_t nanos = 0;
    int status = cupti.cuptiGetTimestamp(&nanos);
    return valueIf(status, static_cast<jlong>(nanos));
}

NATIVE(jlong, takeDroppedRecords) {
    size_t dropped = 0;
    int status = cupti.cuptiActivityGetNumDroppedRecords(nullptr, 0, &dropped);
    return valueIf(status, static_cast<jlong>(dropped));
}

NATIVE(void, adoptActivePrimaryContexts) { Contexts::instance().adoptActivePrimaries(); }

NATIVE(jintArray, synchronizeContexts) {
    std::vector<jint> pairs;
    for (Contexts::Outcome outcome : Contexts::instance().synchronizeAll()) {
        pairs.push_back(static_cast<jint>(outcome.id));
        pairs.push_back(outcome.status);
    }
    return ints(env, pairs);
}

NATIVE(void, awaitFilledBuffer, jint millis) { BufferPool::instance().awaitFilled(millis); }

NATIVE(jint, filledBufferCount) { return static_cast<jint>(BufferPool::instance().filledCount()); }

NATIVE(jint, outstandingBufferCount) { return static_cast<jint>(BufferPool::instance().outstandingCount()); }

NATIVE(jlong, takeDiscardedRecords) { return static_cast<jlong>(BufferPool::instance().takeDiscardedRecords()); }

NATIVE(jobject, takeBuffer) {
    BufferPool::Filled filled = BufferPool::instance().take();
    if (filled.bytes == nullptr) return nullptr;
    return env->NewDirectByteBuffer(filled.bytes, static_cast<jlong>(filled.validBytes));
}

NATIVE(void, recycleBuffer, jobject buffer) { BufferPool::instance().recycle(addressOf(env, buffer)); }

NATIVE(jintArray, walk, jobject buffer) {
    uint8_t* start = addressOf(env, buffer);
    size_t validBytes = env->GetDirectBufferCapacity(buffer);
    std::vector<jint> result;
    void* record = nullptr;
    int status = 0;
    while ((status = cupti.cuptiActivityGetNextRecord(start, validBytes, &record)) == 0) {
        ptrdiff_t offset = static_cast<uint8_t*>(record) - start;
        if (offset < 0 || static_cast<size_t>(offset) >= validBytes || (!result.empty() && offset <= result.back()))
            break;
        result.push_back(static_cast<jint>(offset));
    }
    result.push_back(status);
    return ints(env, result);
}
