// One call to the driver or the runtime, as CUPTI sees it: callbacks on entry and exit, and an API record.
#pragma once

#include "base.h"
#include "callback_ids.h"
#include "machine.h"

namespace gpusim {

namespace callback_id {
#define GPUSIM_ID(name, id) constexpr uint32_t of_##name = id;
GPUSIM_DRIVER_CALLBACKS(GPUSIM_ID)
GPUSIM_RUNTIME_CALLBACKS(GPUSIM_ID)
#undef GPUSIM_ID
}  // namespace callback_id

enum class Needs { kNothing, kInit, kContext };

uint32_t newCorrelation();

class Call {
  public:
    Call(uint32_t domain, uint32_t id, const char* name, Needs needs, const void* arguments = nullptr);

    // Runs the body unless the call fails first, and returns its status.
    template <typename Body>
    int run(Body body) {
        int status = enter();
        return leave(status != 0 ? status : body(*this));
    }

    // Null means the current context's default stream.
    Stream& stream(Stream* handle) const;

    // Blocks until the time, and emits a synchronisation record. CUPTI emits one for a query too.
    void await(int64_t until, uint32_t type, uint32_t streamId, uint32_t eventId = kNoId) const;

    Context* context;
    uint32_t correlation;

  private:
    int enter();
    int leave(int status);
    void notify(uint32_t site, int* status);

    uint32_t domain_;
    uint32_t id_;
    const char* name_;
    Needs needs_;
    const void* arguments_;
    int64_t start_;
};

}  // namespace gpusim

#define GPUSIM_CALL(name, ...) \
    gpusim::Call(gpusim::CB_DOMAIN_DRIVER_API, gpusim::callback_id::of_##name, #name, gpusim::Needs::__VA_ARGS__)
