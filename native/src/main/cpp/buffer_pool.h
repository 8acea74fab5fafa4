// The memory that CUPTI writes activity records into.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <vector>

namespace warpgauge {

class BufferPool {
  public:
    static constexpr size_t kBufferBytes = 1 << 20;

    struct Filled {
        uint8_t* bytes;
        size_t validBytes;
    };

    // The one pool. It is never destroyed, since CUPTI may call back while the process exits.
    static BufferPool& instance();

    void setCap(size_t bytes);

    // For CUPTI. A request is never declined: at the cap, the oldest filled buffer is discarded and reused.
    uint8_t* request();
    void complete(uint8_t* bytes, size_t validBytes);

    // For the thread that decodes. take() gives null bytes if nothing is waiting.
    void awaitFilled(int millis);
    size_t filledCount();
    Filled take();
    void recycle(uint8_t* bytes);

    // Returns how many buffers CUPTI holds.
    size_t outstandingCount();

    // Returns the records discarded at the cap since the last call.
    uint64_t takeDiscardedRecords();

  private:
    uint8_t* discard(Filled oldest);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<uint8_t*> spare_;
    std::deque<Filled> filled_;
    size_t capBuffers_ = 0;
    size_t allocated_ = 0;
    size_t outstanding_ = 0;
    size_t discarding_ = 0;
    uint64_t discardedRecords_ = 0;
};

}  // namespace warpgauge
