package io.warpgauge.opencl;

import static org.jocl.CL.CL_COMPLETE;
import static org.jocl.CL.clCreateUserEvent;
import static org.jocl.CL.clEnqueueNDRangeKernel;
import static org.jocl.CL.clReleaseEvent;
import static org.jocl.CL.clSetUserEventStatus;
import static org.jocl.CL.clWaitForEvents;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.internal.recording.Edges;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.samples.opencl.OpenCl;
import java.nio.IntBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_device_id;
import org.jocl.cl_event;
import org.jocl.cl_kernel;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL12;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryStack;

/** What can go wrong around a recording. Each is a way to run a JVM, chosen by its first argument. */
public final class Hardships extends OnOpenCl {
    public static void main(String[] arguments) throws Exception {
        Hardships.class.getDeclaredMethod(arguments[0]).invoke(new Hardships());
    }

    private static void print(String what, GpuProfile profile) {
        System.out.println(what + ": launches " + profile.launchCount() + ", complete " + profile.isComplete()
                + ", time " + profile.kernelTime().map(time -> "known") + " " + profile.warnings());
    }

    void plain() {
        try (GpuSession gpu = GpuSession.open()) {
            open();
            print("plain", gpu.measure(() -> cl.launch(add, 64, 64)));
        }
    }

    void earlyQueue() {
        open();
        cl_command_queue timed = cl.newQueue(CL.CL_QUEUE_PROFILING_ENABLE);
        try (GpuSession gpu = GpuSession.open()) {
            print("timed", gpu.measure(() -> addOn(timed)));
            print("early", gpu.measure(() -> cl.launch(add, 64, 64)));
            print("later", gpu.measure(() -> addOn(cl.newQueue(0))));
        }
    }

    void unsetUserEvent() {
        try (GpuSession gpu = GpuSession.open()) {
            open();
            cl_event gate = clCreateUserEvent(cl.context, null);
            print("unrelated", gpu.measure(() -> addOn(cl.queue)));
            print("held", gpu.measure(() -> {
                addOn(cl.newQueue(0), addOn(cl.queue, gate));
                addOn(cl.queue);
            }));
            print("freed", gpu.measure(() -> clSetUserEventStatus(gate, CL_COMPLETE)));
        }
    }

    void abortedCommand() {
        try (GpuSession gpu = GpuSession.open()) {
            open();
            print("aborted", gpu.measure(() -> {
                cl_event gate = clCreateUserEvent(cl.context, null);
                addOn(cl.queue, gate);
                clSetUserEventStatus(gate, -1);
            }));
        }
    }

    void extension() {
        try (GpuSession gpu = GpuSession.open();
                MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer platform = stack.mallocPointer(1);
            CL10.clGetPlatformIDs(platform, (IntBuffer) null);
            long function = CL12.clGetExtensionFunctionAddressForPlatform(platform.get(0), "clEnqueueCommandBufferKHR");
            print("looked up", gpu.profile());
            print(
                    "called",
                    gpu.measure(
                            () -> System.out.println("it returned " + JNI.callPPPPI(0, 0L, 0L, 0, 0L, 0L, function))));
        }
    }

    void eachDevice() {
        try (GpuSession gpu = GpuSession.open()) {
            for (cl_device_id device : OpenCl.devices()) {
                OpenCl on = new OpenCl(device);
                cl_kernel kernel = OpenCl.with(on.build("add", SOURCE), on.floats(64));
                GpuProfile profile = gpu.measure(() -> on.launch(kernel, 64, 64));
                print(
                        "on "
                                + profile.events(KernelEvent.class).stream()
                                        .map(KernelEvent::deviceId)
                                        .toList(),
                        profile);
            }
        }
    }

    void endlessKernel() {
        try (GpuSession gpu = GpuSession.open()) {
            open();
            cl.launch(
                    OpenCl.with(
                            cl.build(
                                    "endless",
                                    "kernel void endless(volatile global int* x) { while (x[1000] == 0) x[1]++; }"),
                            buffer),
                    1,
                    1);
            gpu.profile();
        } catch (IllegalStateException e) {
            System.out.println("first: " + e.getMessage());
        }
        try {
            GpuSession.open().close();
        } catch (IllegalStateException e) {
            System.out.println("second: " + e.getMessage());
        }
    }

    void exitWhileEnqueuing() {
        GpuSession gpu = GpuSession.open();
        open();
        startEnqueuing(new AtomicBoolean(), new AtomicLong());
        for (int i = 0; i < 20; i++) {
            gpu.measure(() -> {});
        }
        System.exit(7);
    }

    private Thread startEnqueuing(AtomicBoolean stop, AtomicLong count) {
        cl_command_queue queue = cl.newQueue(0);
        cl_kernel own = OpenCl.with(cl.build("add", SOURCE), cl.floats(64));
        Thread thread = new Thread(() -> {
            for (int i = 1; !stop.get(); i++) {
                cl_event event = i % 16 == 0 ? new cl_event() : null;
                clEnqueueNDRangeKernel(queue, own, 1, null, new long[] {64}, new long[] {64}, 0, null, event);
                count.incrementAndGet();
                // The runtime's queue has no bound, so the thread must keep pace with the device.
                if (event != null) {
                    clWaitForEvents(1, new cl_event[] {event});
                    clReleaseEvent(event);
                }
            }
        });
        thread.start();
        return thread;
    }

    /** Work between two windows belongs to neither, so a listener that stays on through all their edges counts it. */
    void thousandWindows() throws InterruptedException {
        Edges edges = Gpu.attach(Settings.current(), Detail.FULL).edges();
        open();
        Set<Long> seen = ConcurrentHashMap.newKeySet();
        AtomicLong rows = new AtomicLong();
        List<Loss> losses = new CopyOnWriteArrayList<>();
        edges.add(
                new Edges.Tap() {
                    @Override
                    public void accept(Row row) {
                        if (row.kind() == RowKind.KERNEL && row.isTimed()) {
                            rows.incrementAndGet();
                            seen.add(row.get(Column.CORRELATION));
                        }
                    }

                    @Override
                    public void passed(Collector.Edge edge) {
                        losses.addAll(edge.losses());
                    }
                },
                Duration.ofMinutes(1));
        AtomicBoolean stop = new AtomicBoolean();
        AtomicLong enqueued = new AtomicLong();
        List<Thread> threads = List.of(startEnqueuing(stop, enqueued), startEnqueuing(stop, enqueued));
        int whole = 0;
        for (int i = 0; i < 1000; i++) {
            try (GpuSession gpu = GpuSession.open()) {
                spin(1);
                GpuProfile profile = gpu.profile();
                whole += profile.isComplete() && profile.kernel("spin").count() == 1 ? 1 : 0;
            }
        }
        stop.set(true);
        for (Thread thread : threads) {
            thread.join();
        }
        GpuSession.open().close();
        long expected = enqueued.get() + 1000;
        System.out.println(whole + " whole windows, " + (expected - seen.size()) + " lost and "
                + (rows.get() - seen.size()) + " doubled of " + expected + " launches, losses " + losses);
    }

    /** The runtime is started by the recorder alone, which must leave the JVM its signals. */
    void divideByZero() {
        GpuSession.open().close();
        try {
            System.out.println("gave " + 7 / Integer.getInteger("zero", 0));
        } catch (ArithmeticException e) {
            System.out.println("threw");
        }
    }

    void divideByZeroInAKernel() {
        try (GpuSession gpu = GpuSession.open()) {
            open();
            print(
                    "divided",
                    gpu.measure(() -> cl.launch(
                            OpenCl.with(
                                    cl.build("divide", "kernel void divide(global int* x) { x[2] = x[3] / x[1000]; }"),
                                    buffer),
                            1,
                            1)));
        }
    }
}
