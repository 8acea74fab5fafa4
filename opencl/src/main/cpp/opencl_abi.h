// The part of OpenCL's binary interface that the recorder uses, so that building it needs no OpenCL headers.
// src/test/cpp/abi_check.cpp holds every line of it against Khronos's.
#pragma once

#include <cstddef>
#include <cstdint>

struct _cl_platform_id;
struct _cl_device_id;
struct _cl_context;
struct _cl_command_queue;
struct _cl_mem;
struct _cl_program;
struct _cl_kernel;
struct _cl_event;
struct _cl_image_format;
struct _cl_image_desc;

namespace warpgauge::opencl {

using Platform = _cl_platform_id*;
using Device = _cl_device_id*;
using Context = _cl_context*;
using Queue = _cl_command_queue*;
using Mem = _cl_mem*;
using Program = _cl_program*;
using Kernel = _cl_kernel*;
using Event = _cl_event*;
using Status = int32_t;
using Uint = uint32_t;
using Bool = uint32_t;
using Flags = uint64_t;
using Sizes = const size_t*;
using Format = const _cl_image_format*;
using Description = const _cl_image_desc*;
using OnBuilt = void (*)(Program, void*);
using OnError = void (*)(const char*, const void*, size_t, void*);
using SvmFreer = void (*)(Queue, Uint, void**, void*);

// A function's place in a dispatch table.
template <int Index, typename Signature>
struct Slot {
    const char* name;
};

inline constexpr int kSlots = 149;

// clang-format off
#define WARPGAUGE_ANSWER Uint, size_t, void*, size_t*
#define WARPGAUGE_EVENTS Uint, const Event*, Event*
#define WARPGAUGE_FUNCTIONS(F) \
    F(0, clGetPlatformIDs, Status(Uint, Platform*, Uint*)) \
    F(1, clGetPlatformInfo, Status(Platform, WARPGAUGE_ANSWER)) \
    F(2, clGetDeviceIDs, Status(Platform, Flags, Uint, Device*, Uint*)) \
    F(3, clGetDeviceInfo, Status(Device, WARPGAUGE_ANSWER)) \
    F(4, clCreateContext, Context(const intptr_t*, Uint, const Device*, OnError, void*, Status*)) \
    F(5, clCreateContextFromType, Context(const intptr_t*, Flags, OnError, void*, Status*)) \
    F(7, clReleaseContext, Status(Context)) \
    F(8, clGetContextInfo, Status(Context, WARPGAUGE_ANSWER)) \
    F(9, clCreateCommandQueue, Queue(Context, Device, Flags, Status*)) \
    F(10, clRetainCommandQueue, Status(Queue)) \
    F(11, clReleaseCommandQueue, Status(Queue)) \
    F(12, clGetCommandQueueInfo, Status(Queue, WARPGAUGE_ANSWER)) \
    F(14, clCreateBuffer, Mem(Context, Flags, size_t, void*, Status*)) \
    F(15, clCreateImage2D, Mem(Context, Flags, Format, size_t, size_t, size_t, void*, Status*)) \
    F(16, clCreateImage3D, Mem(Context, Flags, Format, size_t, size_t, size_t, size_t, size_t, void*, Status*)) \
    F(17, clRetainMemObject, Status(Mem)) \
    F(18, clReleaseMemObject, Status(Mem)) \
    F(20, clGetMemObjectInfo, Status(Mem, WARPGAUGE_ANSWER)) \
    F(21, clGetImageInfo, Status(Mem, WARPGAUGE_ANSWER)) \
    F(26, clCreateProgramWithSource, Program(Context, Uint, const char**, Sizes, Status*)) \
    F(27, clCreateProgramWithBinary, Program(Context, Uint, const Device*, Sizes, const unsigned char**, Status*, Status*)) \
    F(30, clBuildProgram, Status(Program, Uint, const Device*, const char*, OnBuilt, void*)) \
    F(32, clGetProgramInfo, Status(Program, WARPGAUGE_ANSWER)) \
    F(33, clGetProgramBuildInfo, Status(Program, Device, WARPGAUGE_ANSWER)) \
    F(37, clReleaseKernel, Status(Kernel)) \
    F(39, clGetKernelInfo, Status(Kernel, WARPGAUGE_ANSWER)) \
    F(40, clGetKernelWorkGroupInfo, Status(Kernel, Device, WARPGAUGE_ANSWER)) \
    F(41, clWaitForEvents, Status(Uint, const Event*)) \
    F(42, clGetEventInfo, Status(Event, WARPGAUGE_ANSWER)) \
    F(43, clRetainEvent, Status(Event)) \
    F(44, clReleaseEvent, Status(Event)) \
    F(45, clGetEventProfilingInfo, Status(Event, WARPGAUGE_ANSWER)) \
    F(46, clFlush, Status(Queue)) \
    F(47, clFinish, Status(Queue)) \
    F(48, clEnqueueReadBuffer, Status(Queue, Mem, Bool, size_t, size_t, void*, WARPGAUGE_EVENTS)) \
    F(49, clEnqueueWriteBuffer, Status(Queue, Mem, Bool, size_t, size_t, const void*, WARPGAUGE_EVENTS)) \
    F(50, clEnqueueCopyBuffer, Status(Queue, Mem, Mem, size_t, size_t, size_t, WARPGAUGE_EVENTS)) \
    F(51, clEnqueueReadImage, Status(Queue, Mem, Bool, Sizes, Sizes, size_t, size_t, void*, WARPGAUGE_EVENTS)) \
    F(52, clEnqueueWriteImage, Status(Queue, Mem, Bool, Sizes, Sizes, size_t, size_t, const void*, WARPGAUGE_EVENTS)) \
    F(53, clEnqueueCopyImage, Status(Queue, Mem, Mem, Sizes, Sizes, Sizes, WARPGAUGE_EVENTS)) \
    F(54, clEnqueueCopyImageToBuffer, Status(Queue, Mem, Mem, Sizes, Sizes, size_t, WARPGAUGE_EVENTS)) \
    F(55, clEnqueueCopyBufferToImage, Status(Queue, Mem, Mem, size_t, Sizes, Sizes, WARPGAUGE_EVENTS)) \
    F(56, clEnqueueMapBuffer, void*(Queue, Mem, Bool, Flags, size_t, size_t, WARPGAUGE_EVENTS, Status*)) \
    F(57, clEnqueueMapImage, void*(Queue, Mem, Bool, Flags, Sizes, Sizes, size_t*, size_t*, WARPGAUGE_EVENTS, Status*)) \
    F(58, clEnqueueUnmapMemObject, Status(Queue, Mem, void*, WARPGAUGE_EVENTS)) \
    F(59, clEnqueueNDRangeKernel, Status(Queue, Kernel, Uint, Sizes, Sizes, Sizes, WARPGAUGE_EVENTS)) \
    F(60, clEnqueueTask, Status(Queue, Kernel, WARPGAUGE_EVENTS)) \
    F(61, clEnqueueNativeKernel, Status(Queue, void (*)(void*), void*, size_t, Uint, const Mem*, const void**, WARPGAUGE_EVENTS)) \
    F(62, clEnqueueMarker, Status(Queue, Event*)) \
    F(63, clEnqueueWaitForEvents, Status(Queue, Uint, const Event*)) \
    F(65, clGetExtensionFunctionAddress, void*(const char*)) \
    F(82, clCreateSubBuffer, Mem(Mem, Flags, Uint, const void*, Status*)) \
    F(84, clCreateUserEvent, Event(Context, Status*)) \
    F(85, clSetUserEventStatus, Status(Event, Status)) \
    F(86, clEnqueueReadBufferRect, Status(Queue, Mem, Bool, Sizes, Sizes, Sizes, size_t, size_t, size_t, size_t, void*, WARPGAUGE_EVENTS)) \
    F(87, clEnqueueWriteBufferRect, Status(Queue, Mem, Bool, Sizes, Sizes, Sizes, size_t, size_t, size_t, size_t, const void*, WARPGAUGE_EVENTS)) \
    F(88, clEnqueueCopyBufferRect, Status(Queue, Mem, Mem, Sizes, Sizes, Sizes, size_t, size_t, size_t, size_t, WARPGAUGE_EVENTS)) \
    F(96, clCreateImage, Mem(Context, Flags, Format, Description, void*, Status*)) \
    F(97, clCreateProgramWithBuiltInKernels, Program(Context, Uint, const Device*, const char*, Status*)) \
    F(98, clCompileProgram, Status(Program, Uint, const Device*, const char*, Uint, const Program*, const char**, OnBuilt, void*)) \
    F(99, clLinkProgram, Program(Context, Uint, const Device*, const char*, Uint, const Program*, OnBuilt, void*, Status*)) \
    F(102, clEnqueueFillBuffer, Status(Queue, Mem, const void*, size_t, size_t, size_t, WARPGAUGE_EVENTS)) \
    F(103, clEnqueueFillImage, Status(Queue, Mem, const void*, Sizes, Sizes, WARPGAUGE_EVENTS)) \
    F(104, clEnqueueMigrateMemObjects, Status(Queue, Uint, const Mem*, Flags, WARPGAUGE_EVENTS)) \
    F(105, clEnqueueMarkerWithWaitList, Status(Queue, WARPGAUGE_EVENTS)) \
    F(106, clEnqueueBarrierWithWaitList, Status(Queue, WARPGAUGE_EVENTS)) \
    F(107, clGetExtensionFunctionAddressForPlatform, void*(Platform, const char*)) \
    F(123, clCreateCommandQueueWithProperties, Queue(Context, Device, const Flags*, Status*)) \
    F(124, clCreatePipe, Mem(Context, Flags, Uint, Uint, const intptr_t*, Status*)) \
    F(126, clSVMAlloc, void*(Context, Flags, size_t, Uint)) \
    F(127, clSVMFree, void(Context, void*)) \
    F(128, clEnqueueSVMFree, Status(Queue, Uint, void**, SvmFreer, void*, WARPGAUGE_EVENTS)) \
    F(129, clEnqueueSVMMemcpy, Status(Queue, Bool, void*, const void*, size_t, WARPGAUGE_EVENTS)) \
    F(130, clEnqueueSVMMemFill, Status(Queue, void*, const void*, size_t, size_t, WARPGAUGE_EVENTS)) \
    F(131, clEnqueueSVMMap, Status(Queue, Bool, Flags, void*, size_t, WARPGAUGE_EVENTS)) \
    F(132, clEnqueueSVMUnmap, Status(Queue, void*, WARPGAUGE_EVENTS)) \
    F(138, clCreateProgramWithIL, Program(Context, const void*, size_t, Status*)) \
    F(139, clEnqueueSVMMigrateMem, Status(Queue, Uint, const void**, Sizes, Flags, WARPGAUGE_EVENTS)) \
    F(146, clCreateBufferWithProperties, Mem(Context, const Flags*, Flags, size_t, void*, Status*)) \
    F(147, clCreateImageWithProperties, Mem(Context, const Flags*, Flags, Format, Description, void*, Status*))

#define WARPGAUGE_CONSTANTS(C) \
    C(kInvalidValue, CL_INVALID_VALUE, -30) \
    C(kProfilingNotAvailable, CL_PROFILING_INFO_NOT_AVAILABLE, -7) \
    C(kComplete, CL_COMPLETE, 0) \
    C(kAllDevices, CL_DEVICE_TYPE_ALL, 0xFFFFFFFF) \
    C(kPlatformVersion, CL_PLATFORM_VERSION, 0x0901) \
    C(kDeviceParent, CL_DEVICE_PARENT_DEVICE, 0x1042) \
    C(kContextReferences, CL_CONTEXT_REFERENCE_COUNT, 0x1080) \
    C(kContextDevices, CL_CONTEXT_DEVICES, 0x1081) \
    C(kQueueDevice, CL_QUEUE_DEVICE, 0x1091) \
    C(kQueueReferences, CL_QUEUE_REFERENCE_COUNT, 0x1092) \
    C(kQueueProperties, CL_QUEUE_PROPERTIES, 0x1093) \
    C(kQueuePropertiesArray, CL_QUEUE_PROPERTIES_ARRAY, 0x1098) \
    C(kOutOfOrder, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 1) \
    C(kProfiling, CL_QUEUE_PROFILING_ENABLE, 2) \
    C(kOnDevice, CL_QUEUE_ON_DEVICE, 4) \
    C(kMemType, CL_MEM_TYPE, 0x1100) \
    C(kMemFlags, CL_MEM_FLAGS, 0x1101) \
    C(kMemSize, CL_MEM_SIZE, 0x1102) \
    C(kMemReferences, CL_MEM_REFERENCE_COUNT, 0x1105) \
    C(kMemContext, CL_MEM_CONTEXT, 0x1106) \
    C(kMemParent, CL_MEM_ASSOCIATED_MEMOBJECT, 0x1107) \
    C(kBuffer, CL_MEM_OBJECT_BUFFER, 0x10F0) \
    C(kPipe, CL_MEM_OBJECT_PIPE, 0x10F7) \
    C(kUseHostPointer, CL_MEM_USE_HOST_PTR, 8) \
    C(kAllocateOnHost, CL_MEM_ALLOC_HOST_PTR, 16) \
    C(kCopyHostPointer, CL_MEM_COPY_HOST_PTR, 32) \
    C(kFineGrained, CL_MEM_SVM_FINE_GRAIN_BUFFER, 1024) \
    C(kImageElementSize, CL_IMAGE_ELEMENT_SIZE, 0x1111) \
    C(kImageBuffer, CL_IMAGE_BUFFER, 0x1118) \
    C(kMapWrite, CL_MAP_WRITE, 2) \
    C(kMapInvalidate, CL_MAP_WRITE_INVALIDATE_REGION, 4) \
    C(kMigrateToHost, CL_MIGRATE_MEM_OBJECT_HOST, 1) \
    C(kMigrateNoContent, CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, 2) \
    C(kProgramReferences, CL_PROGRAM_REFERENCE_COUNT, 0x1160) \
    C(kProgramSource, CL_PROGRAM_SOURCE, 0x1164) \
    C(kBuildOptions, CL_PROGRAM_BUILD_OPTIONS, 0x1182) \
    C(kKernelName, CL_KERNEL_FUNCTION_NAME, 0x1190) \
    C(kKernelReferences, CL_KERNEL_REFERENCE_COUNT, 0x1192) \
    C(kKernelProgram, CL_KERNEL_PROGRAM, 0x1194) \
    C(kKernelLocalBytes, CL_KERNEL_LOCAL_MEM_SIZE, 0x11B2) \
    C(kEventQueue, CL_EVENT_COMMAND_QUEUE, 0x11D0) \
    C(kEventReferences, CL_EVENT_REFERENCE_COUNT, 0x11D2) \
    C(kEventStatus, CL_EVENT_COMMAND_EXECUTION_STATUS, 0x11D3) \
    C(kQueuedAt, CL_PROFILING_COMMAND_QUEUED, 0x1280) \
    C(kSubmittedAt, CL_PROFILING_COMMAND_SUBMIT, 0x1281) \
    C(kStartedAt, CL_PROFILING_COMMAND_START, 0x1282) \
    C(kEndedAt, CL_PROFILING_COMMAND_END, 0x1283) \
    C(kLayerApiVersion, CL_LAYER_API_VERSION, 0x4240) \
    C(kLayerApi100, CL_LAYER_API_VERSION_100, 100)
// clang-format on

#define WARPGAUGE_DECLARE_FUNCTION(index, name, ...) inline constexpr Slot<index, __VA_ARGS__> name{#name};
WARPGAUGE_FUNCTIONS(WARPGAUGE_DECLARE_FUNCTION)
#define WARPGAUGE_DECLARE_CONSTANT(name, khronos, value) inline constexpr auto name = value;
WARPGAUGE_CONSTANTS(WARPGAUGE_DECLARE_CONSTANT)

}  // namespace warpgauge::opencl
