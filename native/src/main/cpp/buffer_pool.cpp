#include "buffer_pool.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>

#include "libraries.h"

namespace warpgauge {

namespace {
constexpr size_t kMostSpare = 8;
}

BufferPool& BufferPool::instance() {
    static BufferPool* pool = new BufferPool();
    return *pool;
}

void BufferPool::setCap(size_t bytes) {
    std::lock_guard lock(mutex_);
    capBuffers_ = bytes / kBufferBytes;
}

BufferPool::Forcing::Forcing(BufferPool& pool) : pool_(pool) {
    std::lock_guard lock(pool_.mutex_);
    pool_.forcing_ = true;
}

BufferPool::Forcing::~Forcing() {
    std::lock_guard lock(pool_.mutex_);
    pool_.forcing_ = false;
    for (auto [bytes, number] : pool_.outstanding_) pool_.forced_.insert(bytes);
    pool_.outstanding_.clear();
}

uint8_t* BufferPool::request() {
    std::unique_lock lock(mutex_);
    uint8_t* bytes = obtain(lock);
    if (bytes != nullptr) outstanding_[bytes] = requests_++;
    return bytes;
}

uint8_t* BufferPool::obtain(std::unique_lock<std::mutex>& lock) {
    while (spare_.empty()) {
        // When CUPTI itself holds every buffer, there is none to discard and the cap gives way.
        if (allocated_ < capBuffers_ || filled_.empty()) {
            if (void* bytes = std::calloc(1, kBufferBytes)) {
                allocated_++;
                return static_cast<uint8_t*>(bytes);
            }
        }
        if (filled_.empty()) return nullptr;
        Filled oldest = filled_.front();
        filled_.pop_front();
        discard(oldest, lock);
    }
    uint8_t* bytes = spare_.back();
    spare_.pop_back();
    return bytes;
}

void BufferPool::discard(Filled oldest, std::unique_lock<std::mutex>& lock) {
    bool reusable = !retire(oldest.bytes);
    discarding_++;
    // Holding the lock across a CUPTI call can deadlock.
    lock.unlock();
    uint64_t records = 0;
    void* record = nullptr;
    while (cupti.cuptiActivityGetNextRecord(oldest.bytes, oldest.validBytes, &record) == 0) records++;
    if (reusable) std::memset(oldest.bytes, 0, kBufferBytes);

    lock.lock();
    discardedRecords_ += std::max<uint64_t>(records, 1);
    discarding_--;
    changed_.notify_all();
    if (reusable) spare_.push_back(oldest.bytes);
}

bool BufferPool::retire(uint8_t* bytes) {
    if (forced_.erase(bytes) == 0) return false;
    allocated_--;
    return true;
}

void BufferPool::complete(uint8_t* bytes, size_t validBytes) {
    if (bytes == nullptr) return;
    {
        std::lock_guard lock(mutex_);
        if (forcing_) forced_.insert(bytes);
        if (validBytes > 0) filled_.push_back({bytes, std::min(validBytes, kBufferBytes)});
        outstanding_.erase(bytes);
    }
    changed_.notify_all();
    returned_.notify_all();
    if (validBytes == 0) recycle(bytes);
}

void BufferPool::awaitFilled(int millis) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, std::chrono::milliseconds(millis), [this] { return !filled_.empty(); });
}

size_t BufferPool::filledCount() {
    std::lock_guard lock(mutex_);
    return filled_.size();
}

BufferPool::Filled BufferPool::take() {
    std::lock_guard lock(mutex_);
    if (filled_.empty()) return {nullptr, 0};
    Filled oldest = filled_.front();
    filled_.pop_front();
    return oldest;
}

void BufferPool::recycle(uint8_t* bytes) {
    std::unique_lock lock(mutex_);
    if (retire(bytes)) return;
    lock.unlock();
    // CUPTI has been promised zeroed buffers, so that it doesn't clear them on the application's threads.
    std::memset(bytes, 0, kBufferBytes);
    lock.lock();
    if (allocated_ > capBuffers_ || spare_.size() >= kMostSpare) {
        std::free(bytes);
        allocated_--;
    } else {
        spare_.push_back(bytes);
    }
}

uint64_t BufferPool::requestCount() {
    std::lock_guard lock(mutex_);
    return requests_;
}

bool BufferPool::awaitReturned(uint64_t requests, std::chrono::microseconds longest) {
    std::unique_lock lock(mutex_);
    return returned_.wait_for(lock, longest, [&] {
        return std::none_of(outstanding_.begin(), outstanding_.end(),
                            [&](auto held) { return held.second < requests; });
    });
}

uint64_t BufferPool::takeDiscardedRecords() {
    std::unique_lock lock(mutex_);
    // A buffer that is still being counted was lost before this call, and must not be charged to the next window.
    // The untimed wait would need the libstdc++ of GCC 12.
    while (discarding_ > 0) changed_.wait_for(lock, std::chrono::seconds(1));
    uint64_t records = discardedRecords_;
    discardedRecords_ = 0;
    return records;
}

}  // namespace warpgauge
