// This compiles only if the recorder's own declarations agree with Khronos's headers.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <type_traits>

#include "opencl_abi.h"

namespace warpgauge::opencl {

#define CHECK_FUNCTION(index, name, ...)                                       \
    static_assert(offsetof(cl_icd_dispatch, name) == (index) * sizeof(void*)); \
    static_assert(std::is_same_v<decltype(cl_icd_dispatch::name), std::add_pointer_t<__VA_ARGS__>>, #name);
WARPGAUGE_FUNCTIONS(CHECK_FUNCTION)

#define CHECK_CONSTANT(name, khronos, value) static_assert((name) == (khronos), #name);
WARPGAUGE_CONSTANTS(CHECK_CONSTANT)

static_assert(sizeof(cl_icd_dispatch) == kSlots * sizeof(void*));

}  // namespace warpgauge::opencl
