// The native methods of CounterBridge.java.
#include <cstring>

#include "contexts.h"
#include "counter_session.h"
#include "jni_support.h"

using namespace warpgauge;

namespace {

// Only one thread counts at a time. This is what it counted last, until the values have been read.
Bytes counted;

Bytes binary(JNIEnv* env, jbyteArray array) {
    std::string content = text(env, array);
    return Bytes(content.begin(), content.end());
}

jbyteArray array(JNIEnv* env, const Bytes& content) {
    return bytes(env, std::string_view(reinterpret_cast<const char*>(content.data()), content.size()));
}

void* pointer(jlong handle) { return reinterpret_cast<void*>(handle); }

void raise(JNIEnv* env, const Failure& failure) {
    jclass type = env->FindClass("io/warpgauge/internal/cuda/CounterBridge$Failure");
    // Whichever step fails leaves its own exception.
    jmethodID constructor = type != nullptr ? env->GetMethodID(type, "<init>", "(Ljava/lang/String;I)V") : nullptr;
    jstring function = constructor != nullptr ? env->NewStringUTF(failure.function) : nullptr;
    jobject thrown = function != nullptr ? env->NewObject(type, constructor, function, failure.status) : nullptr;
    if (thrown != nullptr) env->Throw(static_cast<jthrowable>(thrown));
}

template <typename Body>
auto orThrow(JNIEnv* env, Body body) -> decltype(body()) {
    try {
        return body();
    } catch (const Failure& failure) {
        raise(env, failure);
    } catch (const std::exception&) {
        raise(env, {"malloc", 0});
    }
    return decltype(body())();
}

}  // namespace

#define NATIVE(type, name, ...) WARPGAUGE_NATIVE(cuda_CounterBridge, type, name, ##__VA_ARGS__)

NATIVE(jbyteArray, bind, jbyteArray path) { return bytes(env, bindProfiler(text(env, path).c_str())); }

NATIVE(jlong, openHost, jbyteArray chip, jbyteArray availability) {
    return orThrow(env, [&] {
        std::string name = text(env, chip);
        Bytes image = binary(env, availability);
        return reinterpret_cast<jlong>(
            profiler::cuptiProfilerHostInitialize(
                {0, nullptr, kRangeProfilerType, name.c_str(), image.empty() ? nullptr : image.data(), nullptr})
                .pHostObject);
    });
}

NATIVE(void, closeHost, jlong host) {
    orThrow(env, [&] { profiler::cuptiProfilerHostDeinitialize({0, nullptr, pointer(host)}); });
}

NATIVE(void, addMetrics, jlong host, jbyteArray metrics) {
    orThrow(env, [&] {
        Names names(text(env, metrics));
        profiler::cuptiProfilerHostConfigAddMetrics({0, nullptr, pointer(host), names.data(), names.size()});
    });
}

NATIVE(jbyteArray, configImage, jlong host) {
    return orThrow(env, [&] {
        Bytes image(profiler::cuptiProfilerHostGetConfigImageSize({0, nullptr, pointer(host), 0}).configImageSize);
        profiler::cuptiProfilerHostGetConfigImage({0, nullptr, pointer(host), image.size(), image.data()});
        return array(env, image);
    });
}

NATIVE(jlong, passes, jbyteArray config) {
    return orThrow(env, [&] {
        Bytes image = binary(env, config);
        return static_cast<jlong>(
            profiler::cuptiProfilerHostGetNumOfPasses({0, nullptr, image.size(), image.data(), 0}).numOfPasses);
    });
}

NATIVE(jlongArray, lastContext) {
    std::optional<Contexts::Identity> last = Contexts::instance().last();
    return last ? longs(env, {reinterpret_cast<jlong>(last->context), last->id, last->device}) : longs(env, {});
}

NATIVE(void, initialize) {
    orThrow(env, [] { profiler::cuptiProfilerInitialize({}); });
}

NATIVE(void, retryDisabling) {
    orThrow(env, [] {
        HarnessScope harness;
        CounterSession::instance().retryDisabling();
    });
}

NATIVE(jbyteArray, chipName, jint device) {
    return orThrow(env, [&] {
        const char* name =
            profiler::cuptiDeviceGetChipName({0, nullptr, static_cast<size_t>(device), nullptr}).pChipName;
        return bytes(env, name != nullptr ? name : "");
    });
}

NATIVE(jbyteArray, availability, jlong context) {
    return orThrow(env, [&] {
        HarnessScope harness;
        Contexts::Borrowed current(pointer(context));
        if (current.status() != 0) throw Failure{"cuCtxPushCurrent", current.status()};
        Bytes image(profiler::cuptiProfilerGetCounterAvailability({0, nullptr, pointer(context), 0, nullptr})
                        .counterAvailabilityImageSize);
        profiler::cuptiProfilerGetCounterAvailability({0, nullptr, pointer(context), image.size(), image.data()});
        return array(env, image);
    });
}

NATIVE(void, prepare, jlong context, jbyteArray config, jbyteArray metrics, jint mostRanges, jboolean perKernel,
       jboolean replays) {
    orThrow(env, [&] {
        Names names(text(env, metrics));
        CounterSession::instance().prepare(pointer(context), binary(env, config), names, mostRanges,
                                           {perKernel != 0, replays != 0});
    });
}

NATIVE(void, push) { CounterSession::instance().push(); }

NATIVE(void, pop) {
    Contexts::instance().synchronizeAll();
    CounterSession::instance().pop();
}

NATIVE(jboolean, endPass) { return CounterSession::instance().endPass(); }

NATIVE(void, startPass) { CounterSession::instance().startPass(); }

NATIVE(jlongArray, stop) {
    return orThrow(env, [&] {
        CounterSession::Result result = CounterSession::instance().stop();
        counted = std::move(result.data);
        return longs(env, {static_cast<jlong>(result.ranges), static_cast<jlong>(result.dropped), result.allPassesRan,
                           result.interrupted});
    });
}

NATIVE(jlongArray, evaluate, jlong host, jint range, jbyteArray metrics) {
    return orThrow(env, [&] {
        Names names(text(env, metrics));
        std::vector<double> values(names.size());
        profiler::cuptiProfilerHostEvaluateToGpuValues({0, nullptr, pointer(host), counted.data(), counted.size(),
                                                        static_cast<size_t>(range), names.data(), names.size(),
                                                        values.data()});
        std::vector<jlong> bits(values.size());
        std::memcpy(bits.data(), values.data(), values.size() * sizeof(double));
        return longs(env, bits);
    });
}

NATIVE(void, discardCounted) { Bytes().swap(counted); }
