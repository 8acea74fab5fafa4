package io.warpgauge.opencl;

import static org.jocl.CL.CL_PROFILING_COMMAND_END;
import static org.jocl.CL.CL_PROFILING_COMMAND_START;
import static org.jocl.CL.clEnqueueNDRangeKernel;
import static org.jocl.CL.clGetEventProfilingInfo;
import static org.jocl.CL.clReleaseMemObject;

import io.warpgauge.GpuProfile;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.samples.opencl.OpenCl;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each scenario a queue and two kernels, which have been launched once, outside its window. */
@GpuProfiled
abstract class OnOpenCl {
    static final String SOURCE = """
        kernel void add(global int* x) { x[get_global_id(0)] += 1; }
        kernel void spin(global int* x, int turns) {
            int value = x[0];
            for (int i = 0; i < turns; i++) value = value * 1103515245 + (value >> 7) + i;
            x[1] = value;
        }
        """;

    OpenCl cl;
    cl_mem buffer;
    cl_kernel add;
    cl_kernel spin;

    @BeforeEach
    void open() {
        cl = new OpenCl();
        buffer = cl.floats(1024);
        cl.upload(new float[1024], buffer);
        add = OpenCl.with(cl.build("add", SOURCE), buffer);
        spin = cl.build("spin", SOURCE);
        cl.launch(add, 64, 64);
        spin(1);
        cl.finish();
    }

    @AfterEach
    void close() {
        clReleaseMemObject(buffer);
        cl.close();
    }

    void spin(int turns) {
        cl.launch(OpenCl.with(spin, buffer, turns), 1, 1);
    }

    cl_event addOn(cl_command_queue queue, cl_event... after) {
        cl_event event = new cl_event();
        clEnqueueNDRangeKernel(
                queue,
                add,
                1,
                null,
                new long[] {64},
                new long[] {64},
                after.length,
                after.length == 0 ? null : after,
                event);
        return event;
    }

    static Pointer bytes(int count) {
        return Pointer.to(ByteBuffer.allocateDirect(count));
    }

    static Duration timeOf(cl_event event) {
        long[] start = new long[1];
        long[] end = new long[1];
        clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, Long.BYTES, Pointer.to(start), null);
        clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, Long.BYTES, Pointer.to(end), null);
        return Duration.ofNanos(end[0] - start[0]);
    }

    static List<Duration> kernelTimes(GpuProfile profile) {
        return profile.events(KernelEvent.class).stream()
                .sorted(Comparator.comparing(kernel -> kernel.correlationId().get()))
                .map(kernel -> kernel.duration().get())
                .toList();
    }
}
