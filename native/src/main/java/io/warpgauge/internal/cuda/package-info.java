/**
 * The CUDA driver and CUPTI, through the small C++ library.
 *
 * <h2>Why the collector is as it is</h2>
 *
 * <ul>
 *   <li>CUPTI never calls Java. Its callbacks can arrive inside JNI critical regions and during exit, where an upcall crashes or hangs
 *       the JVM.
 *   <li>CUPTI is turned on once and never off. Toggling kinds or finalising it has deadlocked and crashed. Tests open windows on the one
 *       session.
 *   <li>CUPTI isn't touched without a driver. Some builds crash in their first call.
 *   <li>Events belong to a window by order of draining. GPU times are interpolated, and can fall outside it.
 *   <li>Edges run on their own thread, with a deadline. A stuck kernel must fail the test and let the JVM exit.
 *   <li>A call that may destroy a context, or begin a capture, waits for an edge. Synchronising during either is illegal.
 *   <li>Counting stops when any context is about to be released. The profiler can't be stopped on a destroyed context, and JMH runs
 *       {@code @TearDown} before its profilers.
 *   <li>Stacks come from {@code AsyncGetCallTrace}, not JVMTI. JVMTI waits for safepoints, which can deadlock with a critical downcall,
 *       and can't be called inside one. It is asked only for the parked frames of a virtual thread.
 *   <li>OpenCL's events are polled. Their callbacks can come after {@code clFinish} has returned, or never.
 *   <li>Records are read by offset. NVIDIA only appends fields, so one jar serves CUDA 12.1 to 13.x.
 *   <li>cudart and NVML are looked for before JavaCPP is used. A failed load leaves the presets broken for the user's own code.
 * </ul>
 */
@NullMarked
package io.warpgauge.internal.cuda;

import org.jspecify.annotations.NullMarked;
