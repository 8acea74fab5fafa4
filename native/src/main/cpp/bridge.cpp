// The native methods of Bridge.java and SharedLibraries.java.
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

#include "allocation_counts.h"
#include "blind_spots.h"
#include "buffer_pool.h"
#include "call_ids.h"
#include "callbacks.h"
#include "contexts.h"
#include "edge.h"
#include "jni_support.h"
#include "libraries.h"

using namespace warpgauge;

namespace {

constexpr size_t kLongestName = 1 << 16;

std::string otherSubscriber;
bool systemThreadIds = false;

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

jlongArray outcomesAfter(JNIEnv* env, std::vector<jlong> numbers, const std::vector<Contexts::Outcome>& outcomes) {
    for (Contexts::Outcome outcome : outcomes) numbers.insert(numbers.end(), {outcome.id, outcome.status});
    return longs(env, numbers);
}

}  // namespace

#define NATIVE(type, name, ...) WARPGAUGE_NATIVE(cuda_Bridge, type, name, ##__VA_ARGS__)

WARPGAUGE_NATIVE(cuda_locate_SharedLibraries, jbyteArray, loadLibrary, jbyteArray path) {
    return bytes(env, loadLibrary(text(env, path).c_str()));
}

NATIVE(jbyteArray, bindDriver, jbyteArray path) { return bytes(env, bindDriver(text(env, path).c_str())); }

NATIVE(jbyteArray, bindCupti, jbyteArray path) { return bytes(env, bindCupti(text(env, path).c_str())); }

WARPGAUGE_NATIVE(cuda_locate_SharedLibraries, jboolean, hasSymbol, jbyteArray path, jbyteArray symbol) {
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

NATIVE(jlongArray, memoryInfo, jint ordinal, jboolean keepContext) {
    HarnessScope harness;
    int device = deviceAt(ordinal);
    unsigned flags = 0;
    int active = 0;
    Context primary = nullptr;
    if (driver.cuDevicePrimaryCtxGetState(device, &flags, &active) != 0 || (active == 0 && !keepContext) ||
        driver.cuDevicePrimaryCtxRetain(&primary, device) != 0)
        return longs(env, {});
    size_t available = 0;
    size_t total = 0;
    int status = driver.cuCtxPushCurrent_v2(primary);
    if (status == 0) {
        status = driver.cuMemGetInfo_v2(&available, &total);
        driver.cuCtxPopCurrent_v2(&primary);
    }
    if (active != 0) driver.cuDevicePrimaryCtxRelease_v2(device);
    return status == 0 ? longs(env, {static_cast<jlong>(available), static_cast<jlong>(total)}) : longs(env, {});
}

NATIVE(jint, fillScratch, jlong size) {
    HarnessScope harness;
    std::optional<Contexts::Identity> last = Contexts::instance().last();
    Contexts::Borrowed current(last ? last->context : nullptr);
    uint64_t scratch = 0;
    if (int status = current.status() != 0 ? current.status() : driver.cuMemAlloc_v2(&scratch, size)) return status;
    int status = driver.cuMemsetD8_v2(scratch, 0, size);
    if (status == 0) status = driver.cuCtxSynchronize();
    driver.cuMemFree_v2(scratch);
    return status;
}

NATIVE(jlongArray, allocationCounts, jint device) {
    AllocationCounts* counts = allocationCounts(device);
    return counts != nullptr ? longs(env, {counts->allocations, counts->frees}) : longs(env, {});
}

NATIVE(jlong, cuptiVersion) {
    uint32_t version = 0;
    int status = cupti.cuptiGetVersion(&version);
    return valueIf(status, version);
}

NATIVE(jbyteArray, cuptiErrorName, jint error) {
    const char* name = nullptr;
    // The host library can be used without the rest of CUPTI having been bound.
    int status = cupti.cuptiGetResultString != nullptr ? cupti.cuptiGetResultString(error, &name) : 0;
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

NATIVE(void, silence, jint domain, jint id) {
    auto enable = domain == kDriverDomain ? cupti.cuptiActivityEnableDriverApi : cupti.cuptiActivityEnableRuntimeApi;
    if (enable != nullptr) enable(id, 0);
}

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

NATIVE(jint, identifyingStatus) { return Contexts::instance().identifyingStatus(); }

NATIVE(jboolean, hasKnownContext, jlong id) { return Contexts::instance().hasKnown(static_cast<uint32_t>(id)); }

NATIVE(jlongArray, synchronize) {
    HarnessScope::lastCall = -1;
    std::vector<Contexts::Outcome> outcomes = Contexts::instance().synchronizeAll();
    return outcomesAfter(env, {HarnessScope::lastCall}, outcomes);
}

NATIVE(jlongArray, settle) {
    edge::Result result = edge::settle();
    return outcomesAfter(env, {result.flushStatus, result.forced}, result.contexts);
}

// A failure shows at the next edge.
NATIVE(void, flushFinished) { cupti.cuptiActivityFlushAll(0); }

NATIVE(jintArray, takeLaunches) { return ints(env, CallIds::launches().take()); }

NATIVE(jintArray, takeAllocations) { return ints(env, CallIds::allocations().take()); }

NATIVE(jintArray, takeOwnCalls) { return ints(env, CallIds::own().take()); }

NATIVE(jint, takeBlindSpots) { return blind_spots::take(); }

NATIVE(void, awaitFilledBuffer, jint millis) { BufferPool::instance().awaitFilled(millis); }

NATIVE(jint, filledBufferCount) { return static_cast<jint>(BufferPool::instance().filledCount()); }

NATIVE(jlong, takeDiscardedRecords) { return static_cast<jlong>(BufferPool::instance().takeDiscardedRecords()); }

NATIVE(jobject, takeBuffer) {
    BufferPool::Filled filled = BufferPool::instance().take();
    if (filled.bytes == nullptr) return nullptr;
    jobject buffer = env->NewDirectByteBuffer(filled.bytes, static_cast<jlong>(filled.validBytes));
    // The heap is full. The caller counts the loss.
    if (buffer == nullptr) BufferPool::instance().recycle(filled.bytes);
    return buffer;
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
