/**
 * Windows on the process's collector, and the locks that make them exclusive. It yields data, and knows nothing of the public views.
 *
 * <h2>A record's way</h2>
 *
 * <p>A <em>window</em> is the stretch of time that one test, session or JMH iteration records. An <em>edge</em> is the wait for the GPU
 * and the flush with which a window, or a {@code measure} inside it, begins and ends. This is how one kernel gets from its launch to an
 * assertion.
 *
 * <ol>
 *   <li>Your thread launches the kernel. CUPTI calls {@code callbacks.cpp} on that thread, which notes the context and the call. No Java
 *       runs.
 *   <li>CUPTI writes the kernel's record into a 1 MiB buffer from {@code BufferPool}, and hands the buffer back when it is full or
 *       flushed.
 *   <li>{@code Drainer} takes the buffer. {@code Decoder} reads its records by offset, drops those of Warpgauge's own calls, and moves
 *       the times to the JVM's clock.
 *   <li>The rows go to the open window's {@code RowSink}. For a test that is a {@code RowStore}; for JMH it is a set of running totals.
 *       Between windows they are discarded.
 *   <li>At an edge, {@code CuptiCollector} synchronises every context, flushes CUPTI and decodes what is left. A record that was dropped,
 *       or a launch that has no kernel, becomes a {@code Loss}.
 *   <li>{@code Assembler} makes a {@code ProfileData} of the tables and the losses, and leaves the time of the edges out of its window.
 *   <li>{@code GpuSession} wraps that in a {@code GpuProfile}, whose figures are each a {@code Measured}: a value, or the reason why
 *       there is none.
 *   <li>An assertion hands its figure to {@code Judge}, which passes it, fails it, or finds that it can't be checked.
 * </ol>
 *
 * <p>For OpenCL, the first three steps differ. A hook in {@code commands.h} passes your call on and keeps its event, {@code
 * in_flight.cpp} polls the events, and {@code Decoder} makes rows of the commands that have ended. Both recorders implement {@code
 * Collector}, and both say what each call does, as a {@code CallKind}.
 *
 * <p>Tests, JMH, {@code record} and Spark all record through {@code Probes}: one list of counters, ranges, device records, memory gauges,
 * JVM pauses and sensors. Each {@code Probe} has a start, an edge and a stop, so a new source of rows is one more entry there. Several
 * lists can be open at once, and {@code Edges} tells each of the edges that the others ask for. A {@code PartStream} cuts its rows into
 * small profiles, a {@code Spool} keeps those on disk, and a {@code Joiner} makes one profile of the parts of any number of processes.
 *
 * <h2>Threads</h2>
 *
 * <p>All are daemons in the JVM's own thread group, and each starts on first use. The C++ library starts none.
 *
 * <ul>
 *   <li>{@code warpgauge-edge}: Makes every call that can block on the GPU, so that the caller can give up at {@code syncTimeoutSeconds}.
 *   <li>{@code warpgauge-drainer}: Decodes buffers as they fill.
 *   <li>{@code warpgauge-sampler}, {@code -safepoints}, {@code -gauges}: Add sensor readings, JVM pauses and memory pools' readings to
 *       the open window.
 *   <li>{@code warpgauge-tracker}, {@code -listener}, {@code -memory}: Sample one device for a {@code GpuTracker}, call one of its
 *       listeners, and ask the driver for free memory.
 *   <li>{@code warpgauge-agent}, {@code -spark}, {@code -stages}: Save or send a recording's parts each second, and make the profiles of
 *       Spark's stages.
 *   <li>{@code warpgauge-tool}: Ends one run of {@code cuobjdump} or {@code ptxas} at its deadline.
 *   <li>{@code warpgauge-replay}: Runs a parallel replay.
 * </ul>
 *
 * <h2>Locks</h2>
 *
 * <p>The first five are taken in this order.
 *
 * <ul>
 *   <li>{@code GpuTurn}: The GPU, among this JVM's threads. From {@code begin} to {@code end}, or for a session's life. Any thread may
 *       release it, since a timeout can abandon the test's.
 *   <li>{@code DeviceLock}: One GPU, among processes. With the turn. It is a file in {@code lockDir}, and several are taken in order of
 *       UUID.
 *   <li>{@code Recording}'s monitor: The order of one session's measurements. During an edge, but never while the measured code runs.
 *   <li>{@code Window}'s {@code Exclusive}: The process's one open window. While a window is open.
 *   <li>{@code Drainer}'s lock: The decoder. For one buffer, or for the last of an edge. It is fair, so that a stream of buffers can't
 *       starve an edge.
 *   <li>{@code BufferPool}'s mutex: The lists of buffers. Briefly, and never across a call to CUPTI.
 *   <li>{@code Contexts}' mutex: Which contexts may be synchronised. A call that destroys a context or begins a capture waits on it, for
 *       a bounded time, during an edge.
 *   <li>The gate in {@code edge.cpp}: The open buffer. It holds other threads' launches back for up to a second, and only when a flush
 *       has failed to get the buffer.
 *   <li>{@code FolderLock}: A folder that several processes write. From reading a file to replacing it.
 * </ul>
 */
@NullMarked
package io.warpgauge.internal.recording;

import org.jspecify.annotations.NullMarked;
