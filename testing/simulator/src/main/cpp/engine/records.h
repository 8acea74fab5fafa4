// Activity records and callback arguments. Fields have NVIDIA's names, so that the tests can compare each with the
// headers; the gaps are fields that the simulator leaves zero.
#pragma once

#include <cstddef>
#include <cstdint>

namespace gpusim {

// Each is CUPTI_ACTIVITY_ and then its name, in NVIDIA's header.
enum : uint32_t {
    KIND_MEMCPY = 1,
    KIND_MEMSET = 2,
    KIND_KERNEL = 3,
    KIND_DRIVER = 4,
    KIND_RUNTIME = 5,
    KIND_CONCURRENT_KERNEL = 10,
    KIND_MARKER = 12,
    KIND_OVERHEAD = 17,
    KIND_MEMCPY2 = 22,
    KIND_SYNCHRONIZATION = 38,
    KIND_MEMORY2 = 49,
    KIND_JIT = 52,
    MEMCPY_KIND_HTOD = 1,
    MEMCPY_KIND_DTOH = 2,
    MEMCPY_KIND_DTOD = 8,
    MEMCPY_KIND_HTOH = 9,
    MEMCPY_KIND_PTOP = 10,
    MEMORY_KIND_PAGEABLE = 1,
    MEMORY_KIND_PINNED = 2,
    MEMORY_KIND_DEVICE = 3,
    MEMORY_KIND_MANAGED = 5,
    MEMORY_KIND_DEVICE_STATIC = 6,
    MEMORY_OPERATION_TYPE_ALLOCATION = 1,
    MEMORY_OPERATION_TYPE_RELEASE = 2,
    SYNCHRONIZATION_TYPE_EVENT_SYNCHRONIZE = 1,
    SYNCHRONIZATION_TYPE_STREAM_WAIT_EVENT = 2,
    SYNCHRONIZATION_TYPE_STREAM_SYNCHRONIZE = 3,
    SYNCHRONIZATION_TYPE_CONTEXT_SYNCHRONIZE = 4,
    FLAG_MARKER_START = 2,
    FLAG_MARKER_END = 4,
    FLAG_FLUSH_FORCED = 1,
    OVERHEAD_DRIVER_COMPILER = 1,
    OVERHEAD_LAZY_FUNCTION_LOADING = 5 << 16,
    ATTR_ZEROED_OUT_ACTIVITY_BUFFER = 5,
    ATTR_PER_THREAD_ACTIVITY_BUFFER = 9,
    THREAD_ID_TYPE_SYSTEM = 1,
};

// Each is CUPTI_ and then its name.
enum : uint32_t {
    CB_DOMAIN_DRIVER_API = 1,
    CB_DOMAIN_RUNTIME_API = 2,
    CB_DOMAIN_RESOURCE = 3,
    CB_DOMAIN_STATE = 6,
    CBID_RESOURCE_CONTEXT_CREATED = 1,
    CBID_RESOURCE_CONTEXT_DESTROY_STARTING = 2,
    CBID_RESOURCE_STREAM_DESTROY_STARTING = 4,
    CBID_STATE_FATAL_ERROR = 1,
    API_ENTER = 0,
    API_EXIT = 1,
};

constexpr uint32_t kNoId = 0xFFFFFFFF;

struct KernelRecord {
    uint32_t kind;
    uint8_t cacheConfig;
    uint8_t gap0;
    uint16_t registersPerThread;
    uint8_t gap1[8];
    uint64_t start;
    uint64_t end;
    uint8_t gap2[8];
    uint32_t deviceId;
    uint32_t contextId;
    uint32_t streamId;
    int32_t gridX;
    int32_t gridY;
    int32_t gridZ;
    int32_t blockX;
    int32_t blockY;
    int32_t blockZ;
    int32_t staticSharedMemory;
    int32_t dynamicSharedMemory;
    uint8_t gap3[8];
    uint32_t correlationId;
    uint8_t gap4[8];
    const char* name;
    uint8_t gap5[25];
    uint8_t isSharedMemoryCarveoutRequested;
    uint8_t sharedMemoryCarveoutRequested;
    uint8_t gap6[13];
    uint32_t shmemLimitConfig;
    uint32_t graphId;
};

struct MemcpyRecord {
    uint32_t kind;
    uint8_t copyKind;
    uint8_t srcKind;
    uint8_t dstKind;
    uint8_t gap0;
    uint64_t bytes;
    uint64_t start;
    uint64_t end;
    uint32_t deviceId;
    uint32_t contextId;
    uint32_t streamId;
    uint32_t correlationId;
    uint8_t gap1[24];
    uint32_t graphId;
    uint8_t gap2[12];
    uint64_t copyCount;
};

struct PeerCopyRecord {
    uint32_t kind;
    uint8_t copyKind;
    uint8_t srcKind;
    uint8_t dstKind;
    uint8_t gap0;
    uint64_t bytes;
    uint64_t start;
    uint64_t end;
    uint32_t deviceId;
    uint32_t contextId;
    uint32_t streamId;
    uint8_t gap1[16];
    uint32_t correlationId;
    uint8_t gap2[16];
    uint32_t graphId;
};

struct MemsetRecord {
    uint32_t kind;
    uint8_t gap0[4];
    uint64_t bytes;
    uint64_t start;
    uint64_t end;
    uint32_t deviceId;
    uint32_t contextId;
    uint32_t streamId;
    uint32_t correlationId;
    uint8_t gap1[24];
    uint32_t graphId;
};

struct MemoryRecord {
    uint32_t kind;
    uint32_t memoryOperationType;
    uint32_t memoryKind;
    uint32_t correlationId;
    uint64_t address;
    uint64_t bytes;
    uint64_t timestamp;
    uint8_t gap0[12];
    uint32_t deviceId;
    uint32_t contextId;
};

struct ApiRecord {
    uint32_t kind;
    uint32_t cbid;
    uint64_t start;
    uint64_t end;
    uint32_t processId;
    uint32_t threadId;
    uint32_t correlationId;
    uint32_t returnValue;
};

struct SyncRecord {
    uint32_t kind;
    uint32_t type;
    uint64_t start;
    uint64_t end;
    uint32_t correlationId;
    uint32_t contextId;
    uint32_t streamId;
    uint32_t cudaEventId;
};

struct MarkerRecord {
    uint32_t kind;
    uint32_t flags;
    uint64_t timestamp;
    uint32_t id;
    uint8_t gap0[4];
    uint32_t objectId[3];
    const char* name;
};

struct OverheadRecord {
    uint32_t kind;
    uint32_t overheadKind;
    uint8_t gap0[16];
    uint64_t start;
    uint64_t end;
};

struct JitRecord {
    uint32_t kind;
    uint8_t gap0[12];
    uint64_t start;
    uint64_t end;
};

struct CallbackArguments {
    uint32_t callbackSite;
    const char* functionName;
    const void* functionParams;
    void* functionReturnValue;
    const char* symbolName;
    void* context;
    uint32_t contextUid;
    uint64_t* correlationData;
    uint32_t correlationId;
};

struct ResourceArguments {
    void* context;
    void* resourceHandle;
    void* resourceDescriptor;
};

struct StateArguments {
    int result;
    const char* message;
};

struct SubscriberArguments {
    size_t structSize;
    const char* subscriberName;
    char* oldSubscriberName;
    size_t oldSubscriberSize;
};

// Returns a record's size in CUPTI 12.1 or 13.1, which are the two that the simulator imitates, or 0.
constexpr size_t recordBytes(uint32_t kind, int cudaMajor) {
    bool old = cudaMajor == 12;
    switch (kind) {
        case KIND_KERNEL:
        case KIND_CONCURRENT_KERNEL:
            return old ? 208 : 224;
        case KIND_MEMCPY:
            return old ? 88 : 96;
        case KIND_MEMCPY2:
            return 96;
        case KIND_MEMSET:
            return 88;
        case KIND_MEMORY2:
            return old ? 120 : 128;
        case KIND_DRIVER:
        case KIND_RUNTIME:
            return 40;
        case KIND_SYNCHRONIZATION:
            return old ? 40 : 56;
        case KIND_MARKER:
            return 56;
        case KIND_OVERHEAD:
            return old ? 40 : 56;
        case KIND_JIT:
            return old ? 64 : 72;
        default:
            return 0;
    }
}

}  // namespace gpusim
