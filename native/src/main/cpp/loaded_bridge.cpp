// The native methods of Loaded.java.
#include <jvmti.h>
#include <link.h>

#include <string>

#include "jni_support.h"

using namespace warpgauge;

#define NATIVE(type, name, ...) WARPGAUGE_NATIVE(host_Loaded, type, name, ##__VA_ARGS__)

NATIVE(jlong, libraryLoads) {
    jlong loads = 0;
    dl_iterate_phdr(
        [](dl_phdr_info* object, size_t, void* count) {
            *static_cast<jlong*>(count) = static_cast<jlong>(object->dlpi_adds);
            return 1;
        },
        &loads);
    return loads;
}

NATIVE(jbyteArray, listLibraries) {
    std::string paths;
    dl_iterate_phdr(
        [](dl_phdr_info* object, size_t, void* text) {
            try {
                static_cast<std::string*>(text)->append(object->dlpi_name).push_back('\n');
                return 0;
            } catch (...) {
                // An exception must not unwind into the loader.
                return 1;
            }
        },
        &paths);
    return bytes(env, paths);
}

NATIVE(jboolean, isInitialized, jclass type) {
    static jvmtiEnv* tool = newTool(env);
    jint status = 0;
    return tool != nullptr && tool->GetClassStatus(type, &status) == JVMTI_ERROR_NONE &&
           (status & JVMTI_CLASS_STATUS_INITIALIZED) != 0;
}
