#include "java_stacks.h"

#include <dlfcn.h>
#include <ucontext.h>
#include <unwind.h>

#include <atomic>
#include <map>
#include <mutex>
#include <vector>

#include "notes.h"

namespace warpgauge::java_stacks {
namespace {

constexpr jint kDepth = 48;
constexpr size_t kMostStacks = 1 << 14;
// What the walk gives for a thread that left Java without telling the JVM, as a critical downcall does.
constexpr jint kInJavaAtUnknownPlace = -5;

// HotSpot exports AsyncGetCallTrace for profilers, but has no header for it.
struct Frame {
    jint bytecodeIndex;
    jmethodID method;

    bool operator<(const Frame& other) const {
        return std::pair(method, bytecodeIndex) < std::pair(other.method, other.bytecodeIndex);
    }
};

struct Walk {
    JNIEnv* env;
    jint frameCount;
    Frame* frames;
};

using Walker = void (*)(Walk*, jint depth, void* ucontext);
using Stack = std::vector<Frame>;

JavaVM* vm = nullptr;
jvmtiEnv* tool = nullptr;
std::atomic<Walker> walker{nullptr};

std::mutex mutex;
auto& ids = *new std::map<Stack, int64_t>();
auto& stacks = *new std::vector<const Stack*>();

template <typename T>
void release(T* memory) {
    if (memory != nullptr) tool->Deallocate(reinterpret_cast<unsigned char*>(memory));
}

// The walk can name only methods that already have an id.
void giveMethodsIds(jclass type) {
    jint count = 0;
    jmethodID* methods = nullptr;
    if (tool->GetClassMethods(type, &count, &methods) == JVMTI_ERROR_NONE) release(methods);
}

// Compiled Java has no unwinding tables, so the last frame that the C++ unwinder reaches is the one that called out.
bool findJavaFrame([[maybe_unused]] ucontext_t& context) {
#if defined(__x86_64__)
    _Unwind_Backtrace(
        [](_Unwind_Context* frame, void* found) {
            constexpr int kFramePointer = 6;
            greg_t* registers = static_cast<ucontext_t*>(found)->uc_mcontext.gregs;
            registers[REG_RIP] = _Unwind_GetIP(frame);
            registers[REG_RSP] = _Unwind_GetCFA(frame);
            registers[REG_RBP] = _Unwind_GetGR(frame, kFramePointer);
            return _URC_NO_REASON;
        },
        &context);
    return context.uc_mcontext.gregs[REG_RIP] != 0;
#else
    return false;
#endif
}

std::string take(char* text) {
    std::string copy = text != nullptr ? text : "";
    release(text);
    return copy;
}

int lineOf(Frame frame) {
    jint count = 0;
    jvmtiLineNumberEntry* table = nullptr;
    if (tool->GetLineNumberTable(frame.method, &count, &table) != JVMTI_ERROR_NONE) return 0;
    jvmtiLineNumberEntry best{-1, 0};
    for (jint i = 0; i < count; i++) {
        if (table[i].start_location <= frame.bytecodeIndex && table[i].start_location > best.start_location)
            best = table[i];
    }
    release(table);
    return best.line_number;
}

}  // namespace

std::string start(JNIEnv* env, jvmtiEnv* jvmti) {
    void* hotspot = dlopen("libjvm.so", RTLD_LAZY | RTLD_NOLOAD);
    auto found = reinterpret_cast<Walker>(dlsym(hotspot != nullptr ? hotspot : RTLD_DEFAULT, "AsyncGetCallTrace"));
    if (found == nullptr || env->GetJavaVM(&vm) != JNI_OK) return "this JVM has no AsyncGetCallTrace";
    tool = jvmti;
    jvmtiCapabilities wanted{};
    wanted.can_get_line_numbers = wanted.can_get_source_file_name = 1;
    jvmtiEventCallbacks callbacks{};
    // The walk refuses to run unless someone listens for class loading.
    callbacks.ClassLoad = [](jvmtiEnv*, JNIEnv*, jthread, jclass) {};
    callbacks.ClassPrepare = [](jvmtiEnv*, JNIEnv*, jthread, jclass type) { giveMethodsIds(type); };
    jint count = 0;
    jclass* classes = nullptr;
    int status = tool->AddCapabilities(&wanted);
    if (status == 0) status = tool->SetEventCallbacks(&callbacks, sizeof callbacks);
    if (status == 0) status = tool->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_CLASS_LOAD, nullptr);
    if (status == 0) status = tool->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_CLASS_PREPARE, nullptr);
    if (status == 0) status = tool->GetLoadedClasses(&count, &classes);
    if (status != 0) return "JVMTI refused, with error " + std::to_string(status);
    for (jint i = 0; i < count; i++) {
        giveMethodsIds(classes[i]);
        env->DeleteLocalRef(classes[i]);
    }
    release(classes);
    walker = found;
    return "";
}

void note(uint32_t correlation) {
    Walker walk = walker;
    JNIEnv* env = nullptr;
    if (walk == nullptr || vm->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_1_6) != JNI_OK) return;
    Frame frames[kDepth];
    Walk result{env, 0, frames};
    ucontext_t context{};
    walk(&result, kDepth, &context);
    if (result.frameCount == kInJavaAtUnknownPlace && findJavaFrame(context)) walk(&result, kDepth, &context);
    if (result.frameCount <= 0) return;
    Stack stack(frames, frames + result.frameCount);
    std::lock_guard lock(mutex);
    auto known = ids.find(stack);
    if (known == ids.end()) {
        if (stacks.size() >= kMostStacks) return;
        known = ids.emplace(std::move(stack), stacks.size()).first;
        stacks.push_back(&known->first);
    }
    notes::add(notes::kCallSite, correlation, known->second);
}

std::string describe(JNIEnv* env, int64_t id) {
    std::unique_lock lock(mutex);
    const Stack& stack = *stacks[id];
    // JVMTI can wait for a safepoint, which in turn waits for a critical downcall that may need this lock.
    lock.unlock();
    std::string lines;
    for (Frame frame : stack) {
        jclass type = nullptr;
        // A native method's index is negative. A class that has since been unloaded gives an error.
        if (frame.bytecodeIndex < 0 || frame.method == nullptr ||
            tool->GetMethodDeclaringClass(frame.method, &type) != JVMTI_ERROR_NONE)
            continue;
        char* signature = nullptr;
        char* method = nullptr;
        char* file = nullptr;
        tool->GetClassSignature(type, &signature, nullptr);
        tool->GetMethodName(frame.method, &method, nullptr, nullptr);
        tool->GetSourceFileName(type, &file);
        lines +=
            take(signature) + '\t' + take(method) + '\t' + take(file) + '\t' + std::to_string(lineOf(frame)) + '\n';
        env->DeleteLocalRef(type);
    }
    return lines;
}

}  // namespace warpgauge::java_stacks
