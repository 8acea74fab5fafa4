/**
 * Lets a test steer the simulator from inside a JVM that runs on it.
 *
 * <h2>The model</h2>
 *
 * <p>The driver and the runtime both serve devices, PTX kernels, launches, copies, memsets, streams, events, graphs captured from one
 * stream, and plain, pinned, managed and stream-ordered allocation. The driver also serves contexts and virtual memory management ({@code
 * cuMemCreate} and {@code cuMemMap}). Calling any other function ends the process with a symbol lookup error. It executes no kernel, and
 * copies move no data.
 *
 * <p>A runtime call has one activity record. The driver calls inside it have callbacks with the same correlation id, and no record.
 * JavaCPP prefers an installed toolkit's cudart to the simulator's, unless Warpgauge attaches first. NVIDIA's own cudart needs a real
 * driver, so a library that has it linked in can't run here. JCuda's runtime library is one, and the simulator stands in for seven of its
 * methods; JCuda's driver library runs as it is. Of cuBLAS it has only {@code cublasSgemm}, for the hardware check.
 *
 * <p>The device has compute capability 9.0 and a peak of 400 GB/s. A kernel takes 2 µs, plus the time for each thread to move 12 bytes at
 * 85% of peak; one whose name starts with {@code spin} takes the nanoseconds of its first argument. Work stays unfinished until its
 * modelled end, in real time.
 *
 * <p>Each block takes one of the 40 multiprocessors, and kernels on different streams of a context overlap while they fit. In a graph, a
 * copy within the device runs as a kernel named {@code memcpy32_post}, as it can on a GPU.
 *
 * <p>Its CUPTI imitates 12.1 or 13.1. It reserves a record under a lock and fills it outside, shuffles records, delivers them on another
 * thread, withholds a buffer that has an unfinished record, and gives that work no times if the flush is forced. As 12.1 it records no
 * kernel of a conditional graph. A forbidden call, such as using a context once its destruction has begun, synchronising during a
 * capture, flushing a thread's own buffer while it writes, or reusing a buffer that was forced out, ends the process with status 97.
 *
 * <p>As 13.1 it also has the range profiler. The five standard metrics come from launch shapes, and any other has a value only if it was
 * played, by {@code Simulator.playCounters} or from the file that {@code GPUSIM_COUNTERS} names. Each line of it has a kernel, a metric
 * and a value, with tabs between. Also, a flush inside the range dilutes them, and counted kernels have no times. It honours {@code
 * CUDA_VISIBLE_DEVICES} as a list of numbers.
 *
 * <h2>Knobs</h2>
 *
 * <p>Set them in {@code GPUSIM}, separated by commas, or from a test with {@code Simulator.set}. {@code Simulator} also launches kernels
 * of exact durations, and plays a Kineto trace as native records or an {@code nvidia-smi} log as NVML's readings.
 *
 * <ul>
 *   <li>{@code cuda=12}, {@code devices=N}: The driver's major version, and how many devices it has.
 *   <li>{@code cuptiVersion=N}: What CUPTI gives as its version. As 26, which is CUDA 12.8, it forbids records of synchronisation.
 *   <li>{@code integrated}: Each device shares the host's memory.
 *   <li>{@code processListings}: It counts NVML's lists of processes, which take 4.5 ms each, for {@code Simulator.get}.
 *   <li>{@code fail.FUNCTION=CODE}: That driver, CUPTI or NVML function returns the code.
 *   <li>{@code tell.FUNCTION=N}: Its next N such failures are printed.
 *   <li>{@code fault=N}: The next N kernels fault, and every later call on their context returns the error.
 *   <li>{@code crash.FUNCTION}, {@code hang.FUNCTION}: It raises SIGSEGV, or never returns.
 *   <li>{@code drop=N}, {@code lose=N}: The next N kernel records vanish: counted as dropped, or silently.
 *   <li>{@code zeroTimes=N}, {@code reverseTimes=N}: The next N kernels have no times, or end before they start.
 *   <li>{@code stretchPercent=N}: Kernels' recorded durations are scaled.
 *   <li>{@code withhold}: Only a forced flush delivers buffers.
 *   <li>{@code badKind=N}, {@code truncate=N}: The last record of the next N buffers is unreadable, or cut short.
 *   <li>{@code clockJump=NANOS}: CUPTI's clock is shifted.
 *   <li>{@code otherSubscriber}: Another tool holds CUPTI.
 *   <li>{@code refuseKind=N}: That kind of activity can't be enabled.
 *   <li>{@code recordMappings}, {@code noPoolRecords}: {@code cuMemMap} and {@code cuMemUnmap} have memory records, or stream-ordered
 *       allocations have none. NVIDIA documents neither case.
 *   <li>{@code muteCallbacks}: The subscriber hears nothing.
 *   <li>{@code throttle=MASK}, {@code otherProcesses=N}: NVML gives these clock reasons, or lists this many other processes.
 *   <li>{@code mig}, {@code prohibited}: Each device is a MIG instance, or its compute mode allows no work.
 *   <li>{@code timesUnderCounters}, {@code noDramCounter}: Counted kernels keep their times, or the chip lacks {@code dram__bytes.sum}.
 *   <li>{@code noisePercent=N}: What {@code Simulator.launch} launches takes up to that much more or less time, at random.
 *   <li>{@code reservedMebibytes=N}: The driver keeps this much memory to itself.
 *   <li>{@code computeMajor=N}: The device has another compute capability.
 * </ul>
 */
@NullMarked
package io.warpgauge.simulator;

import org.jspecify.annotations.NullMarked;
