#include "counter_session.h"

#include <utility>

#include "contexts.h"

namespace warpgauge {

CounterSession& CounterSession::instance() {
    static CounterSession* session = new CounterSession();
    return *session;
}

void CounterSession::prepare(Context context, Bytes config, Names& metrics, size_t mostRanges, Mode mode) {
    HarnessScope harness;
    Contexts::Borrowed current(context);
    if (current.status() != 0) throw Failure{"cuCtxPushCurrent", current.status()};
    std::lock_guard lock(mutex_);
    config_ = std::move(config);
    mode_ = mode;
    result_ = {};
    failure_.reset();
    stoppedEarly_ = interrupted_ = pushed_ = started_ = false;
    profiler_ = profiler::cuptiRangeProfilerEnable({0, nullptr, context, nullptr}).pRangeProfilerObject;
    enabledOn_ = context;
    try {
        configure(metrics, mostRanges);
        start();
    } catch (...) {
        disable();
        throw;
    }
    context_ = context;
}

void CounterSession::configure(Names& metrics, size_t mostRanges) {
    Bytes& data = result_.data;
    data.resize(profiler::cuptiRangeProfilerGetCounterDataSize({0, nullptr, profiler_, metrics.data(), metrics.size(),
                                                                mostRanges, static_cast<uint32_t>(mostRanges), 0})
                    .counterDataSize);
    profiler::cuptiRangeProfilerCounterDataImageInitialize({0, nullptr, profiler_, data.size(), data.data()});
    // With one pass nothing is replayed. A graph under automatic ranges is an error in any mode but kernel replay.
    profiler::cuptiRangeProfilerSetConfig({0, nullptr, profiler_, config_.size(), config_.data(), data.size(),
                                           data.data(), mode_.perKernel ? kAutoRange : kUserRange,
                                           mode_.perKernel && !mode_.replays ? kKernelReplay : kUserReplay, mostRanges,
                                           1, 1, 0, 1});
}

template <typename Step>
void CounterSession::onContext(Step step) {
    HarnessScope harness;
    Contexts::Borrowed current(context_);
    std::lock_guard lock(mutex_);
    try {
        if (profiler_ != nullptr) step();
    } catch (const Failure& failure) {
        failure_ = failure;
    }
}

// Automatic ranges too are made only inside a pushed one.
void CounterSession::push() {
    onContext([this] {
        if (!started_) return;
        profiler::cuptiRangeProfilerPushRange({0, nullptr, profiler_, "Warpgauge"});
        pushed_ = true;
    });
}

void CounterSession::pop() {
    onContext([this] { popIfPushed(); });
}

void CounterSession::popIfPushed() {
    if (std::exchange(pushed_, false)) profiler::cuptiRangeProfilerPopRange({0, nullptr, profiler_});
}

void CounterSession::start() {
    profiler::cuptiRangeProfilerStart({0, nullptr, profiler_});
    started_ = true;
}

void CounterSession::stopIfStarted() {
    popIfPushed();
    if (std::exchange(started_, false))
        result_.allPassesRan =
            profiler::cuptiRangeProfilerStop({0, nullptr, profiler_, 0, 0, 0}).isAllPassSubmitted != 0;
}

bool CounterSession::endPass() {
    bool wantsMore = false;
    onContext([&] {
        if (failure_) return;
        stopIfStarted();
        wantsMore = mode_.replays && !result_.allPassesRan;
    });
    return wantsMore;
}

void CounterSession::startPass() {
    onContext([this] { start(); });
}

void CounterSession::finish() {
    if (profiler_ == nullptr) return;
    try {
        if (failure_) throw *failure_;
        stopIfStarted();
        if (mode_.replays && !result_.allPassesRan) return disable();
        result_.dropped = profiler::cuptiRangeProfilerDecodeData({0, nullptr, profiler_, 0}).numOfRangeDropped;
        result_.ranges =
            profiler::cuptiRangeProfilerGetCounterDataInfo({0, nullptr, result_.data.data(), result_.data.size(), 0})
                .numTotalRanges;
    } catch (const Failure& failure) {
        failure_ = failure;
    }
    disable();
}

void CounterSession::disable() {
    void* profiler = std::exchange(profiler_, nullptr);
    try {
        profiler::cuptiRangeProfilerDisable({0, nullptr, profiler});
    } catch (const Failure& failure) {
        stillEnabled_ = profiler;
        if (!failure_) failure_ = failure;
    }
}

void CounterSession::retryDisabling() {
    std::lock_guard lock(mutex_);
    if (stillEnabled_ == nullptr) return;
    profiler::cuptiRangeProfilerDisable({0, nullptr, stillEnabled_});
    stillEnabled_ = nullptr;
}

CounterSession::Result CounterSession::stop() {
    HarnessScope harness;
    Contexts::Borrowed current(context_);
    std::lock_guard lock(mutex_);
    finish();
    context_ = nullptr;
    if (failure_) throw *failure_;
    result_.interrupted = interrupted_;
    return std::move(result_);
}

void CounterSession::releasing() {
    if (context_ == nullptr) return;
    HarnessScope harness;
    std::lock_guard lock(mutex_);
    finish();
    stoppedEarly_ = true;
}

void CounterSession::destroying(Context context) {
    if (context == nullptr || enabledOn_ != context) return;
    std::lock_guard lock(mutex_);
    stillEnabled_ = nullptr;
    // Nothing may be called from this callback, and the profiler goes with its context.
    if (std::exchange(profiler_, nullptr) != nullptr) interrupted_ = true;
}

void CounterSession::launching(Context context) {
    if (stoppedEarly_.load(std::memory_order_relaxed) && context_ == context) interrupted_ = true;
}

}  // namespace warpgauge
