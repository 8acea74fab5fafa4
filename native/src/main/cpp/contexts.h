// The process's live CUDA contexts, and when each may be synchronised.
#pragma once

#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <vector>

#include "nvidia_abi.h"

namespace warpgauge {

class Contexts {
  public:
    static constexpr int kCapturing = -1;
    static constexpr int kDestroyed = -2;

    // The status is the driver's, or one of the two above.
    struct Outcome {
        uint32_t id;
        int status;
    };

    // The one tracker. It is never destroyed, since CUPTI may call back while the process exits.
    static Contexts& instance();

    // Called on every launch, so a context that the thread has just used costs no lock.
    void used(Context context);
    void created(Context context);

    // These two wait, bounded, while the context is being synchronised.
    void destroying(Context context);
    void captureBeginning(Context context, Stream stream);
    void captureEnded(Context context, Stream stream);

    // Learns the primary contexts that were active before the collector attached. It creates none.
    void adoptActivePrimaries();

    // Synchronises each live context. The outcomes also list those destroyed since the last call.
    std::vector<Outcome> synchronizeAll();

  private:
    struct State {
        uint32_t id;
        std::vector<Stream> captures;
    };

    void learn(Context context);
    void awaitTurn(std::unique_lock<std::mutex>& lock, Context context);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::map<Context, State> live_;
    std::vector<Outcome> destroyed_;
    Context synchronizing_ = nullptr;
    // Counts destructions, after which a new context can have an old one's address.
    std::atomic<uint64_t> generation_{1};
};

}  // namespace warpgauge
