// The memory that CUPTI writes activity records into.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <set>
#include <vector>

namespace warpgauge {

class BufferPool {
  public:
    static constexpr size_t kBufferBytes = 1 << 20;

    struct Filled {
        uint8_t* bytes;
        size_t validBytes;
    };

    // CUPTI may go on writing to a buffer that it returns while one of these is alive, or that it still holds
    // afterwards. Such a buffer is decoded, but never reused, freed or waited for.
    class Forcing {
      public:
        explicit Forcing(BufferPool& pool);
        Forcing(const Forcing&) = delete;
        ~Forcing();

      private:
        BufferPool& pool_;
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

    // Buffers are numbered as they are requested. The second returns whether that many first ones are all back.
    uint64_t requestCount();
    bool awaitReturned(uint64_t requests, std::chrono::microseconds longest);

    // Returns the records discarded at the cap since the last call.
    uint64_t takeDiscardedRecords();

  private:
    uint8_t* obtain(std::unique_lock<std::mutex>& lock);
    void discard(Filled oldest, std::unique_lock<std::mutex>& lock);
    bool retire(uint8_t* bytes);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::condition_variable returned_;
    std::vector<uint8_t*> spare_;
    std::deque<Filled> filled_;
    size_t capBuffers_ = 0;
    size_t allocated_ = 0;
    std::map<uint8_t*, uint64_t> outstanding_;
    uint64_t requests_ = 0;
    std::set<uint8_t*> forced_;
    bool forcing_ = false;
    size_t discarding_ = 0;
    uint64_t discardedRecords_ = 0;
};

}  // namespace warpgauge
