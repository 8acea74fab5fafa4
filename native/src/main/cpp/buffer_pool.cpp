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

uint8_t* BufferPool::request() {
    std::unique_lock lock(mutex_);
    outstanding_++;
    if (!spare_.empty()) {
        uint8_t* bytes = spare_.back();
        spare_.pop_back();
        return bytes;
    }
    // When CUPTI itself holds every buffer, there is none to discard and the cap gives way.
    if (allocated_ < capBuffers_ || filled_.empty()) {
        if (void* bytes = std::calloc(1, kBufferBytes)) {
            allocated_++;
            return static_cast<uint8_t*>(bytes);
        }
    }
    if (filled_.empty()) {
        outstanding_--;
        return nullptr;
    }
    Filled oldest = filled_.front();
    filled_.pop_front();
    discarding_++;
    // Holding the lock across a CUPTI call can deadlock.
    lock.unlock();
    return discard(oldest);
}

uint8_t* BufferPool::discard(Filled oldest) {
    uint64_t records = 0;
    void* record = nullptr;
    while (cupti.cuptiActivityGetNextRecord(oldest.bytes, oldest.validBytes, &record) == 0) records++;
    std::memset(oldest.bytes, 0, kBufferBytes);

    std::lock_guard lock(mutex_);
    discardedRecords_ += std::max<uint64_t>(records, 1);
    discarding_--;
    changed_.notify_all();
    return oldest.bytes;
}

void BufferPool::complete(uint8_t* bytes, size_t validBytes) {
    if (bytes == nullptr) return;
    if (validBytes == 0) recycle(bytes);
    std::lock_guard lock(mutex_);
    outstanding_--;
    if (validBytes > 0) {
        filled_.push_back({bytes, std::min(validBytes, kBufferBytes)});
        changed_.notify_all();
    }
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
    // CUPTI has been promised zeroed buffers, so that it doesn't clear them on the application's threads.
    std::memset(bytes, 0, kBufferBytes);
    std::lock_guard lock(mutex_);
    if (allocated_ > capBuffers_ || spare_.size() >= kMostSpare) {
        std::free(bytes);
        allocated_--;
    } else {
        spare_.push_back(bytes);
    }
}

size_t BufferPool::outstandingCount() {
    std::lock_guard lock(mutex_);
    return outstanding_;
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
