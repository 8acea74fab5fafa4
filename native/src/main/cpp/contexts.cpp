#include "contexts.h"

#include <algorithm>
#include <chrono>

#include "libraries.h"

namespace warpgauge {

namespace {

constexpr auto kLongestWait = std::chrono::seconds(10);

thread_local Context lastUsed = nullptr;
thread_local uint64_t lastUsedGeneration = 0;
// Callbacks may have been turned on in the middle of a call, so that it leaves without having entered.
thread_local int ownReleases = 0;

// Its address stands for the green context that this thread is making.
thread_local bool makingGreen = false;

// While any thread captures in global mode, the driver refuses other threads' waits and allocations, and ends the
// capture, unless they have opted out.
void relaxCapture() {
    thread_local bool relaxed = false;
    int mode = kRelaxedCapture;
    relaxed = relaxed || driver.cuThreadExchangeStreamCaptureMode(&mode) == 0;
}

int synchronize(Context context) {
    HarnessScope harness;
    relaxCapture();
    int status = driver.cuCtxPushCurrent_v2(context);
    if (status != 0) return status;
    status = driver.cuCtxSynchronize();
    Context popped = nullptr;
    driver.cuCtxPopCurrent_v2(&popped);
    return status;
}

}  // namespace

Contexts& Contexts::instance() {
    static Contexts* contexts = new Contexts();
    return *contexts;
}

void Contexts::used(Context context) {
    if (last_.load(std::memory_order_relaxed) != context) last_.store(context, std::memory_order_relaxed);
    uint64_t generation = generation_.load();
    if (context == lastUsed && generation == lastUsedGeneration) return;
    learn(context);
    lastUsed = context;
    lastUsedGeneration = generation;
}

void Contexts::created(Context context) { learn(context, makingGreen ? &makingGreen : nullptr); }

void Contexts::greenBeginning() { makingGreen = true; }

void Contexts::greenEnded(void* green) {
    makingGreen = false;
    std::lock_guard lock(mutex_);
    for (auto& [context, state] : live_) {
        if (state.green == &makingGreen) state.green = green;
    }
    hasHadGreen_ = hasHadGreen_ || green != nullptr;
    hasNewGreen_ = true;
}

void Contexts::greenConverted(Context context, void* green) {
    markGreen(context, green);
    hasNewGreen_ = true;
}

void Contexts::markGreen(Context context, void* green) {
    learn(context, green);
    std::lock_guard lock(mutex_);
    auto found = live_.find(context);
    if (found != live_.end()) found->second.green = green;
}

void Contexts::greenDestroyed(void* green) {
    std::lock_guard lock(mutex_);
    for (auto each = live_.begin(); green != nullptr && each != live_.end();) {
        bool ends = each->second.green == green;
        if (ends) captures_ -= each->second.captures.size();
        each = ends ? live_.erase(each) : std::next(each);
    }
    generation_++;
    hasNewGreen_ = true;
}

bool Contexts::isCapturing(const State& state) const {
    return std::any_of(live_.begin(), live_.end(), [&](const auto& other) {
        const State& each = other.second;
        return !each.captures.empty() && (&each == &state || (each.green != nullptr && each.device == state.device));
    });
}

void Contexts::learn(Context context, void* green) {
    if (context == nullptr) return;
    {
        std::lock_guard lock(mutex_);
        if (live_.count(context) != 0) return;
    }
    uint32_t id = 0;
    // A handle that CUPTI doesn't know isn't safe to push. Work in it is reported as not synchronised.
    if (int status = cupti.cuptiGetContextId(context, &id)) {
        identifyingStatus_ = status;
        return;
    }
    uint32_t device = 0;
    if (int status = cupti.cuptiGetDeviceId(context, &device)) {
        identifyingStatus_ = status;
        device = UINT32_MAX;
    }
    std::lock_guard lock(mutex_);
    live_.emplace(context, State{id, device, {}, green});
    known_.insert(id);
}

std::optional<Contexts::Identity> Contexts::identify(Context context) {
    learn(context);
    std::lock_guard lock(mutex_);
    auto found = live_.find(context);
    if (found == live_.end()) return std::nullopt;
    return Identity{context, found->second.id, found->second.device};
}

std::optional<Contexts::Identity> Contexts::last() {
    std::lock_guard lock(mutex_);
    auto found = live_.find(last_);
    if (found == live_.end() || found->second.green != nullptr) {
        auto rank = [](const auto& each) { return std::pair(each.second.green == nullptr, each.second.id); };
        found = std::max_element(live_.begin(), live_.end(), [&](auto& a, auto& b) { return rank(a) < rank(b); });
    }
    if (found == live_.end()) return std::nullopt;
    return Identity{found->first, found->second.id, found->second.device};
}

Contexts::Borrowed::Borrowed(Context context) {
    Contexts& all = instance();
    {
        std::unique_lock lock(all.mutex_);
        all.awaitReleases(lock);
        auto found = all.live_.find(context);
        if (found == all.live_.end() || found->second.green != nullptr) return;
        all.synchronizing_ = context;
    }
    relaxCapture();
    status_ = driver.cuCtxPushCurrent_v2(context);
}

Contexts::Borrowed::~Borrowed() {
    Context popped = nullptr;
    if (status_ == 0) driver.cuCtxPopCurrent_v2(&popped);
    Contexts& all = instance();
    std::lock_guard lock(all.mutex_);
    all.synchronizing_ = nullptr;
    all.changed_.notify_all();
}

void Contexts::destroying(Context context) {
    std::unique_lock lock(mutex_);
    auto found = live_.find(context);
    if (found != live_.end()) {
        captures_ -= found->second.captures.size();
        live_.erase(found);
    }
    generation_++;
    awaitTurn(lock, context);
}

void Contexts::releaseBeginning() {
    std::unique_lock lock(mutex_);
    ownReleases++;
    releases_++;
    changed_.wait_for(lock, kLongestWait, [&] { return synchronizing_ == nullptr; });
}

void Contexts::releaseEnded() {
    if (ownReleases == 0) return;
    std::lock_guard lock(mutex_);
    ownReleases--;
    releases_--;
    changed_.notify_all();
}

void Contexts::awaitReleases(std::unique_lock<std::mutex>& lock) {
    changed_.wait_for(lock, kLongestWait, [&] { return releases_ == 0; });
}

void Contexts::captureBeginning(Context context, Stream stream) {
    learn(context);
    std::unique_lock lock(mutex_);
    auto found = live_.find(context);
    if (found != live_.end()) {
        found->second.captures.push_back(stream);
        captures_++;
    }
    awaitTurn(lock, context);
}

void Contexts::captureEnded(Context context, Stream stream) {
    std::lock_guard lock(mutex_);
    auto endIn = [this, stream](State& state) {
        auto capture = std::find(state.captures.begin(), state.captures.end(), stream);
        if (capture == state.captures.end()) return false;
        state.captures.erase(capture);
        captures_--;
        return true;
    };
    auto current = live_.find(context);
    if (current != live_.end() && endIn(current->second)) return;
    // A capture can be ended while another context is current.
    for (auto& [other, state] : live_) {
        if (endIn(state)) return;
    }
}

void Contexts::awaitTurn(std::unique_lock<std::mutex>& lock, Context context) {
    if (context == nullptr) return;
    changed_.wait_for(lock, kLongestWait, [&] { return synchronizing_ != context; });
}

void Contexts::adoptActivePrimaries() {
    int count = 0;
    if (driver.cuDeviceGetCount(&count) != 0) return;
    for (int ordinal = 0; ordinal < count; ordinal++) {
        int device = 0;
        unsigned flags = 0;
        int active = 0;
        Context primary = nullptr;
        if (driver.cuDeviceGet(&device, ordinal) == 0 &&
            driver.cuDevicePrimaryCtxGetState(device, &flags, &active) == 0 && active != 0 &&
            driver.cuDevicePrimaryCtxRetain(&primary, device) == 0) {
            markGreen(primary, nullptr);
            driver.cuDevicePrimaryCtxRelease_v2(device);
        }
    }
}

std::vector<Contexts::Outcome> Contexts::synchronizeAll() {
    if (hasNewGreen_.exchange(false)) {
        HarnessScope harness;
        adoptActivePrimaries();
    }
    std::vector<Outcome> outcomes;
    std::unique_lock lock(mutex_);
    // The map can change while the lock is released, so each step looks its place up again.
    Context context = nullptr;
    while (true) {
        awaitReleases(lock);
        auto next = live_.upper_bound(context);
        if (next == live_.end()) break;
        context = next->first;
        uint32_t id = next->second.id;
        if (next->second.green != nullptr) continue;
        if (isCapturing(next->second)) {
            outcomes.push_back({id, kCapturing});
            continue;
        }
        synchronizing_ = context;
        lock.unlock();
        int status = synchronize(context);
        lock.lock();
        synchronizing_ = nullptr;
        changed_.notify_all();
        outcomes.push_back({id, status});
    }
    return outcomes;
}

bool Contexts::hasKnown(uint32_t id) {
    std::lock_guard lock(mutex_);
    // Work on a green context's own stream may be all that is ever heard of its id.
    return hasHadGreen_ || known_.count(id) != 0;
}

}  // namespace warpgauge
