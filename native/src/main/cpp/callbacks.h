// All that CUPTI calls. It runs on the application's threads, perhaps inside a JNI critical region, so nothing here
// may call Java or wait for the JVM.
#pragma once

#include <string>

#include "nvidia_abi.h"

namespace warpgauge {

constexpr uint32_t kCallbackIdLimit = 4096;

// What a call to a driver function tells the collector. CallRole.java has the same list.
enum class Role : uint8_t {
    kNone,
    kWork,
    kBeginCapture,
    kEndCapture,
    kLaunch,
    kAllocate,
    kFree,
    kRelease,
    kSynchronize,
    kEventSynchronize,
    kStreamWait,
    kEventRecord,
    kEventRecordPerThread,
    kGraphLaunch,
    kAllocateManaged,
    kPrefetch,
    kAddCondition,
    kInstantiate,
    kDestroyGraph,
    kInstantiateWithFlags,
    kInstantiateWithParams,
    kDestroyExecutable,
    kCreateGreen,
    kConvertGreen,
    kDestroyGreen
};

// Each returns CUPTI's status.
int subscribe(std::string& otherSubscriber);
int unsubscribe();
int watchContexts();
int watchFatalErrors();
int watchDriverFunction(uint32_t id, Role role);
int registerBuffers();

// Returns what CUPTI said when it shut itself down, or an empty string.
std::string fatalError();

}  // namespace warpgauge
