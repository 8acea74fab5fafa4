#include "java_stacks.h"

#include <dlfcn.h>
#include <ucontext.h>
#include <unwind.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "notes.h"

namespace warpgauge::java_stacks {
namespace {

// One more than CallStack.MOST_FRAMES, which shows that a stack was cut.
constexpr jint kDepth = 512;
// They take 64 MiB. Calls from stacks that come later have none.
constexpr size_t kMostFrames = 1 << 22;
// What the walk gives for a thread that left Java without telling the JVM, as a critical downcall does.
constexpr jint kInJavaAtUnknownPlace = -5;
// The index of a last frame that stands for those that could not be seen. JavaStacks.java has it too.
constexpr jint kCut = -100;
// The walk refuses while the collector runs. Waiting for its end would hold up a call that it doesn't stop.
constexpr jint kCollectorIsRunning = -2;
constexpr jint kDuringGc = -101;

// HotSpot exports AsyncGetCallTrace for profilers, but has no header for it.
struct Frame {
    jint bytecodeIndex;
    jmethodID method;

    bool operator==(const Frame& other) const { return method == other.method && bytecodeIndex == other.bytecodeIndex; }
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
auto& idsByHash = *new std::unordered_multimap<size_t, int64_t>();
auto& stacks = *new std::vector<Stack>();
size_t keptFrames = 0;
Walker found = nullptr;
// A carrier calls the first to run a virtual thread, whose own stack begins with the second.
jmethodID carrierRuns = nullptr;
jmethodID virtualBegins = nullptr;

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
        [](_Unwind_Context* frame, void* last) {
            constexpr int kFramePointer = 6;
            greg_t* registers = static_cast<ucontext_t*>(last)->uc_mcontext.gregs;
            registers[REG_RIP] = static_cast<greg_t>(_Unwind_GetIP(frame));
            registers[REG_RSP] = static_cast<greg_t>(_Unwind_GetCFA(frame));
            registers[REG_RBP] = static_cast<greg_t>(_Unwind_GetGR(frame, kFramePointer));
            return _URC_NO_REASON;
        },
        &context);
    return context.uc_mcontext.gregs[REG_RIP] != 0;
#else
    return false;
#endif
}

void findContinuation(JNIEnv* env) {
    jclass type = env->FindClass("jdk/internal/vm/Continuation");
    if (type != nullptr) carrierRuns = env->GetMethodID(type, "run", "()V");
    if (carrierRuns != nullptr)
        virtualBegins = env->GetStaticMethodID(type, "enter", "(Ljdk/internal/vm/Continuation;Z)V");
    env->ExceptionClear();
}

// Returns the end of a walk's frames without a carrier's. A virtual thread that has been parked keeps its outer frames
// in the heap, where only JVMTI looks. That may wait for a safepoint, which a critical downcall must not, so there the
// stack is marked as cut.
Frame* withoutCarrier(Frame* frames, Frame* end, bool isCritical) {
    auto is = [](jmethodID method) { return [method](Frame frame) { return frame.method == method; }; };
    Frame* carrier = virtualBegins == nullptr ? end : std::find_if(frames, end, is(carrierRuns));
    if (carrier == end || std::any_of(frames, carrier, is(virtualBegins))) return carrier;
    jvmtiFrameInfo whole[kDepth];
    jint count = 0;
    if (isCritical || tool->GetStackTrace(nullptr, 0, kDepth, whole, &count) != JVMTI_ERROR_NONE) {
        *carrier = {kCut, nullptr};
        return carrier + 1;
    }
    return std::transform(whole, whole + count, frames,
                          [](jvmtiFrameInfo frame) { return Frame{static_cast<jint>(frame.location), frame.method}; });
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
    auto walk = reinterpret_cast<Walker>(dlsym(hotspot != nullptr ? hotspot : RTLD_DEFAULT, "AsyncGetCallTrace"));
    if (walk == nullptr || env->GetJavaVM(&vm) != JNI_OK) return "this JVM has no AsyncGetCallTrace";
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
    findContinuation(env);
    found = walk;
    walker = walk;
    return "";
}

bool resume() {
    walker = found;
    return found != nullptr;
}

void pause() { walker = nullptr; }

void note(uint32_t correlation) {
    Walker walk = walker;
    JNIEnv* env = nullptr;
    if (walk == nullptr || vm->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_1_6) != JNI_OK) return;
    Frame frames[kDepth];
    Walk result{env, 0, frames};
    ucontext_t context{};
    walk(&result, kDepth, &context);
    bool isCritical = result.frameCount == kInJavaAtUnknownPlace;
    if (isCritical && findJavaFrame(context)) walk(&result, kDepth, &context);
    Frame* end = frames;
    if (result.frameCount == kCollectorIsRunning)
        *end++ = {kDuringGc, nullptr};
    else if (result.frameCount > 0)
        end = withoutCarrier(frames, frames + result.frameCount, isCritical);
    else
        return;
    size_t hash = 0;
    for (Frame* frame = frames; frame < end; frame++)
        hash = 31 * (31 * hash + reinterpret_cast<size_t>(frame->method)) + static_cast<size_t>(frame->bytecodeIndex);
    std::lock_guard lock(mutex);
    auto [first, last] = idsByHash.equal_range(hash);
    auto known = std::find_if(first, last, [&](const auto& entry) {
        return std::equal(frames, end, stacks[entry.second].begin(), stacks[entry.second].end());
    });
    if (known == last) {
        if (keptFrames >= kMostFrames) return;
        stacks.emplace_back(frames, end);
        keptFrames += end - frames;
        known = idsByHash.emplace(hash, stacks.size() - 1);
    }
    notes::add(notes::kCallSite, correlation, known->second);
}

std::vector<jlong> framesOf(int64_t id) {
    std::lock_guard lock(mutex);
    std::vector<jlong> numbers;
    for (Frame frame : stacks[id])
        numbers.insert(numbers.end(), {reinterpret_cast<jlong>(frame.method), frame.bytecodeIndex});
    return numbers;
}

std::string describe(JNIEnv* env, jmethodID method, jint bytecodeIndex) {
    jclass type = nullptr;
    // A native method's index is negative. A class that has since been unloaded gives an error.
    if (bytecodeIndex < 0 || method == nullptr || tool->GetMethodDeclaringClass(method, &type) != JVMTI_ERROR_NONE)
        return "";
    char* signature = nullptr;
    char* name = nullptr;
    char* file = nullptr;
    tool->GetClassSignature(type, &signature, nullptr);
    tool->GetMethodName(method, &name, nullptr, nullptr);
    tool->GetSourceFileName(type, &file);
    env->DeleteLocalRef(type);
    return take(signature) + ';' + take(name) + ';' + std::to_string(lineOf({bytecodeIndex, method})) + ';' +
           take(file);
}

}  // namespace warpgauge::java_stacks
