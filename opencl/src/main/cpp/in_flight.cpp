#include "in_flight.h"

#include <sys/prctl.h>

#include <algorithm>
#include <chrono>
#include <deque>
#include <map>
#include <mutex>
#include <string_view>
#include <thread>

#include "queues.h"
#include "routes.h"

namespace warpgauge::opencl::in_flight {
namespace {

constexpr size_t kMostInOnePoll = 4096;
// A runtime may be stuck in a call of the poller's, which must not hang a client.
constexpr std::chrono::milliseconds kLongestWait{200};

// Clients hold only this lock, and briefly.
std::mutex arrivals;
auto& arrived = *new std::deque<Command>();
int64_t nextOrder = 1;

// This one is held across calls into the runtime, which can run a client's callbacks on the same thread.
std::mutex polling;
thread_local bool isPolling = false;
auto& byQueue = *new std::map<int64_t, std::deque<Command>>();
int64_t excusedBefore = 0;
std::atomic<bool> closed{false};
std::atomic<bool> mayHoldReleased{false};

class Turn {
  public:
    explicit Turn(bool isPatient) {
        if (isPolling) return;
        if (isPatient) polling.lock();
        isMine = isPatient || tryForAWhile();
        isPolling = isMine;
    }
    ~Turn() {
        if (!isMine) return;
        isPolling = false;
        polling.unlock();
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    explicit operator bool() const { return isMine && !closed; }

  private:
    static bool tryForAWhile() {
        auto deadline = std::chrono::steady_clock::now() + kLongestWait;
        while (!polling.try_lock()) {
            if (std::chrono::steady_clock::now() > deadline) return false;
            std::this_thread::sleep_for(std::chrono::microseconds(20));
        }
        return true;
    }
    bool isMine = false;
};

void takeArrivals() {
    std::deque<Command> taken;
    {
        std::lock_guard lock(arrivals);
        taken.swap(arrived);
    }
    for (Command& command : taken) byQueue[command.record.queue].push_back(std::move(command));
}

// Returns whether the command has ended. If so, its record is whole and its event is released.
bool settle(Command& command) {
    const Runtime& cl = *command.cl;
    Status state = kComplete;
    Status refusal = cl(clGetEventInfo, command.event, kEventStatus, sizeof state, &state, nullptr);
    if (refusal == 0 && state > kComplete) return false;
    Record& record = command.record;
    record.outcome = static_cast<Outcome>(refusal != 0 ? refusal : state);
    constexpr std::array<Uint, 4> kTimes{kQueuedAt, kSubmittedAt, kStartedAt, kEndedAt};
    for (size_t i = 0; i < kTimes.size() && record.outcome == Outcome::kTimed; i++) {
        if (cl(clGetEventProfilingInfo, command.event, kTimes[i], sizeof(int64_t), &record.times[i], nullptr) != 0)
            record.outcome = Outcome::kUnprofiled;
    }
    cl(clReleaseEvent, std::exchange(command.event, nullptr));
    return true;
}

Progress pollQueue(std::deque<Command>& commands, int64_t mark, std::vector<Record>& ended) {
    Progress progress = Progress::kEnded;
    auto next = commands.begin();
    for (; next != commands.end(); ++next) {
        if (ended.size() == kMostInOnePoll) {
            if (next->order < mark) progress = Progress::kMoreToRead;
            break;
        }
        if (settle(*next)) {
            ended.push_back(next->record);
        } else if (user_events::isAnyUnset(next->gates)) {
            if (next->order < mark && next->order >= excusedBefore) progress = std::max(progress, Progress::kHeld);
        } else {
            if (next->order < mark) progress = Progress::kRunning;
            if (next->isInOrder) break;
        }
    }
    commands.erase(std::remove_if(commands.begin(), next, [](const Command& each) { return each.event == nullptr; }),
                   next);
    return progress;
}

Progress pollAll(int64_t mark) {
    takeArrivals();
    Progress progress = Progress::kEnded;
    std::vector<Record> ended;
    for (auto queue = byQueue.begin(); queue != byQueue.end();) {
        // Each queue has its own allowance, so that a busy one can't keep the poller from the others.
        ended.clear();
        ended.reserve(std::min(queue->second.size(), kMostInOnePoll));
        progress = std::max(progress, pollQueue(queue->second, mark, ended));
        records::addEnded(ended);
        queue = queue->second.empty() ? byQueue.erase(queue) : std::next(queue);
    }
    return progress;
}

int64_t markNow() {
    std::lock_guard lock(arrivals);
    return nextOrder;
}

void pollToTheEnd() {
    for (int64_t mark = markNow(); pollAll(mark) == Progress::kMoreToRead;) {
    }
}

template <typename Test>
int64_t countIf(Test test) {
    int64_t count = 0;
    for (const auto& [queue, commands] : byQueue) count += std::count_if(commands.begin(), commands.end(), test);
    return count;
}

Status getEventInfo(const Runtime& cl, Event event, Uint what, size_t size, void* value, size_t* needed) {
    if (what != kEventReferences || value == nullptr) return cl(clGetEventInfo, event, what, size, value, needed);
    Turn turn(false);
    if (turn) records::safely(pollToTheEnd);
    Status status = cl(clGetEventInfo, event, what, size, value, needed);
    if (status == 0 && turn)
        *static_cast<Uint*>(value) -= countIf([&](const Command& each) { return each.event == event; });
    return status;
}

// JOCL waits for each non-blocking transfer on a thread of its own, only to let go of the Java buffer. That holds no
// work up.
bool isJoclsThread() {
    thread_local bool answer = [] {
        std::array<char, 16> name{};
        return prctl(PR_GET_NAME, name.data()) == 0 && std::string_view(name.data()).rfind("AsyncOpThread-", 0) == 0;
    }();
    return answer;
}

Status waitForEvents(const Runtime& cl, Uint count, const Event* events) {
    if (isJoclsThread()) return cl(clWaitForEvents, count, events);
    Record record = records::begin(clWaitForEvents, Does::kWaitForEvents);
    Status status = cl(clWaitForEvents, count, events);
    records::markReturn(record);
    records::add(record);
    letGoOfReleased();
    return status;
}

template <typename Function>
void hideReferences(Function function, Uint references) {
    routes::intercept(function, [=](const Runtime& cl, auto object, Uint what, auto... answer) {
        if (what == references) letGoOfEnded();
        return cl(function, object, what, answer...);
    });
}

}  // namespace

void addHooks() {
    records::declare(clWaitForEvents);
    routes::intercept(clWaitForEvents, waitForEvents);
    routes::intercept(clGetEventInfo, getEventInfo);
    hideReferences(clGetContextInfo, kContextReferences);
    hideReferences(clGetMemObjectInfo, kMemReferences);
    hideReferences(clGetProgramInfo, kProgramReferences);
    hideReferences(clGetKernelInfo, kKernelReferences);
    routes::intercept(clReleaseContext, [](const Runtime& cl, Context context) {
        letGoOfEnded();
        return cl(clReleaseContext, context);
    });
}

void add(Command command) {
    std::lock_guard lock(arrivals);
    command.order = nextOrder++;
    arrived.push_back(std::move(command));
}

int64_t mark() {
    int64_t mark = markNow();
    if (Turn turn(true); turn) queues::flushAll();
    return mark;
}

Progress poll(int64_t mark) {
    Turn turn(true);
    if (!turn) return Progress::kRunning;
    return pollAll(mark != 0 ? mark : markNow());
}

void excuseHeld(int64_t mark) {
    Turn turn(true);
    if (!turn) return;
    records::report(Trouble::kUserEvent,
                    countIf([&](const Command& each) { return each.order >= excusedBefore && each.order < mark; }));
    excusedBefore = mark;
}

void letGoOfEnded() noexcept {
    if (Turn turn(false); turn) records::safely(pollToTheEnd);
}

void noteRelease() noexcept { mayHoldReleased = true; }

void letGoOfReleased() noexcept {
    if (!mayHoldReleased) return;
    if (Turn turn(false); turn) {
        mayHoldReleased = false;
        records::safely(pollToTheEnd);
        if (!byQueue.empty()) mayHoldReleased = true;
    }
}

void close() {
    routes::recording = false;
    closed = true;
    Turn awaited(false);
}

}  // namespace warpgauge::opencl::in_flight
