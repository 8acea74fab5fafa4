// The process's live CUDA contexts, and when each may be synchronised.
#pragma once

#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "nvidia_abi.h"

namespace warpgauge {

// While one is alive, this thread's driver calls are Warpgauge's own, and the callbacks ignore them.
class HarnessScope {
  public:
    HarnessScope() { depth_++; }
    ~HarnessScope() { depth_--; }
    static bool isActive() { return depth_ > 0; }

    // The correlation id of this thread's last own call that the callbacks heard of, or -1.
    static inline thread_local int64_t lastCall = -1;

  private:
    static inline thread_local int depth_ = 0;
};

class Contexts {
  public:
    static constexpr int kCapturing = -1;
    static constexpr int kDestroyed = -2;

    // The status is the driver's, or kCapturing.
    struct Outcome {
        uint32_t id;
        int status;
    };

    struct Identity {
        Context context;
        uint32_t id;
        uint32_t device;
    };

    // Makes a context current on the edge thread, if it is live, and holds back its destruction meanwhile.
    class Borrowed {
      public:
        explicit Borrowed(Context context);
        Borrowed(const Borrowed&) = delete;
        ~Borrowed();
        int status() const { return status_; }

      private:
        int status_ = kDestroyed;
    };

    // The one tracker. It is never destroyed, since CUPTI may call back while the process exits.
    static Contexts& instance();

    // Called on every launch, so a context that the thread has just used costs no lock.
    void used(Context context);
    void created(Context context);

    std::optional<Identity> identify(Context context);
    // Returns the live context that last had work or, failing that, the newest.
    std::optional<Identity> last();
    // Returns the last error that CUPTI gave when it was asked for a context's id or device, or 0.
    int identifyingStatus() const { return identifyingStatus_; }

    // These two wait, bounded, while the context is being synchronised.
    void destroying(Context context);
    void captureBeginning(Context context, Stream stream);

    // The driver allows no call on a context while a call that may destroy it is running, and tells of the destruction
    // only part of the way through. So between these two, which the first waits for, no context is made current.
    void releaseBeginning();
    void releaseEnded();
    void captureEnded(Context context, Stream stream);

    // A green context may be current on one thread only, so it is never pushed. Its primary context's wait covers it.
    void greenBeginning();
    void greenEnded(void* green);
    void greenConverted(Context context, void* green);
    void greenDestroyed(void* green);

    // Learns the primary contexts that were active before the collector attached. It creates none.
    void adoptActivePrimaries();

    std::vector<Outcome> synchronizeAll();

    // Returns whether the context has been tracked, so that any edge since its work began has waited for it.
    bool hasKnown(uint32_t id);

    // A stream can join a capture by waiting on an event, so while any is open, any launch may be captured.
    bool anyCapture() const { return captures_.load(std::memory_order_relaxed) > 0; }

  private:
    struct State {
        uint32_t id;
        uint32_t device;
        std::vector<Stream> captures;
        // The green context that it stands for, if any.
        void* green;
    };

    void learn(Context context, void* green = nullptr);
    void markGreen(Context context, void* green);
    bool isCapturing(const State& state) const;
    void awaitTurn(std::unique_lock<std::mutex>& lock, Context context);
    void awaitReleases(std::unique_lock<std::mutex>& lock);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::map<Context, State> live_;
    std::set<uint32_t> known_;
    std::atomic<size_t> captures_{0};
    Context synchronizing_ = nullptr;
    int releases_ = 0;
    bool hasHadGreen_ = false;
    // A primary context that came with a green one is taken for green until the next edge has looked.
    std::atomic<bool> hasNewGreen_{false};
    std::atomic<Context> last_{nullptr};
    std::atomic<int> identifyingStatus_{0};
    // Counts destructions, after which a new context can have an old one's address.
    std::atomic<uint64_t> generation_{1};
};

}  // namespace warpgauge
