// The passes of the range profiler. It is native because it must end before its context does, inside a callback.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "profiler_calls.h"

namespace warpgauge {

class CounterSession {
  public:
    struct Mode {
        bool perKernel = false;
        // The caller runs the work again for each pass.
        bool replays = false;
    };

    struct Result {
        Bytes data;
        size_t ranges = 0;
        size_t dropped = 0;
        bool allPassesRan = false;
        // The context went away under the counters, or ran kernels after they had been stopped for its release.
        bool interrupted = false;
    };

    // The one session. It is never destroyed, since CUPTI may call back while the process exits.
    static CounterSession& instance();

    // A range spans wall time, so it is pushed last and popped first, apart from the slow steps around it. The first
    // and the last throw Failure, the last for those between as well.
    void prepare(Context context, Bytes config, Names& metrics, size_t mostRanges, Mode mode);
    void push();
    void pop();
    // Returns whether another pass is wanted.
    bool endPass();
    void startPass();
    Result stop();
    // A profiler that could not be disabled holds the counters until this succeeds, or its context goes.
    void retryDisabling();

    // From callbacks. A context that is about to be released may not be there to stop on later.
    void releasing();
    void destroying(Context context);
    void launching(Context context);

  private:
    void configure(Names& metrics, size_t mostRanges);
    template <typename Step>
    void onContext(Step step);
    void popIfPushed();
    void start();
    void stopIfStarted();
    void finish();
    void disable();

    std::mutex mutex_;
    std::atomic<Context> context_{nullptr};
    std::atomic<Context> enabledOn_{nullptr};
    std::atomic<bool> stoppedEarly_{false};
    std::atomic<bool> interrupted_{false};
    void* profiler_ = nullptr;
    void* stillEnabled_ = nullptr;
    Mode mode_;
    bool started_ = false;
    bool pushed_ = false;
    Bytes config_;
    Result result_;
    std::optional<Failure> failure_;
};

}  // namespace warpgauge
