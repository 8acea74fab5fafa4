package io.warpgauge.opencl;

import static org.jocl.CL.CL_COMPLETE;
import static org.jocl.CL.CL_CONTEXT_REFERENCE_COUNT;
import static org.jocl.CL.CL_EVENT_REFERENCE_COUNT;
import static org.jocl.CL.CL_MEM_REFERENCE_COUNT;
import static org.jocl.CL.CL_PROFILING_COMMAND_END;
import static org.jocl.CL.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
import static org.jocl.CL.CL_QUEUE_PROFILING_ENABLE;
import static org.jocl.CL.CL_QUEUE_PROPERTIES;
import static org.jocl.CL.CL_QUEUE_REFERENCE_COUNT;
import static org.jocl.CL.clCreateCommandQueueWithProperties;
import static org.jocl.CL.clCreateUserEvent;
import static org.jocl.CL.clEnqueueNDRangeKernel;
import static org.jocl.CL.clEnqueueReadBuffer;
import static org.jocl.CL.clFinish;
import static org.jocl.CL.clGetCommandQueueInfo;
import static org.jocl.CL.clGetContextInfo;
import static org.jocl.CL.clGetEventInfo;
import static org.jocl.CL.clGetEventProfilingInfo;
import static org.jocl.CL.clGetMemObjectInfo;
import static org.jocl.CL.clSetUserEventStatus;

import io.warpgauge.GpuSession;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_queue_properties;

/** Prints all that a client can see of its queues and events. With an argument, it is recorded. */
public final class Observer extends OnOpenCl {
    private static final int QUEUE_PROPERTIES_ARRAY = 0x1098;

    private interface Question {
        void ask(Pointer answer, long[] size);
    }

    public static void main(String[] arguments) {
        try (GpuSession gpu = arguments.length > 0 ? GpuSession.open() : null) {
            new Observer().observe();
            System.out.println(
                    gpu == null
                            ? ""
                            : "recorded launches: "
                                    + gpu.profile().launchCount().get());
        }
    }

    private static void print(String what, Question question) {
        long[] answer = new long[8];
        long[] size = new long[1];
        try {
            question.ask(Pointer.to(answer), size);
            System.out.println("sees " + what + ": " + size[0] + " bytes " + Arrays.toString(answer));
        } catch (CLException e) {
            System.out.println("sees " + what + ": " + e.getMessage());
        }
    }

    private void observe() {
        open();
        cl_queue_properties anyOrder = new cl_queue_properties();
        anyOrder.addProperty(CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
        for (cl_command_queue queue : List.of(
                cl.queue,
                cl.newQueue(CL_QUEUE_PROFILING_ENABLE),
                clCreateCommandQueueWithProperties(cl.context, cl.device, null, null),
                clCreateCommandQueueWithProperties(cl.context, cl.device, anyOrder, null))) {
            print("properties", (answer, size) -> clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, 64, answer, size));
            print(
                    "their list",
                    (answer, size) -> clGetCommandQueueInfo(queue, QUEUE_PROPERTIES_ARRAY, 64, answer, size));
            cl_event gate = clCreateUserEvent(cl.context, null);
            cl_event event = addOn(queue, gate);
            print(
                    "a waiting event's references",
                    (answer, size) -> clGetEventInfo(event, CL_EVENT_REFERENCE_COUNT, 4, answer, size));
            clSetUserEventStatus(gate, CL_COMPLETE);
            clEnqueueNDRangeKernel(queue, add, 1, null, new long[] {64}, null, 1, new cl_event[] {event}, null);
            clFinish(queue);
            // The runtime lets go of its own references a moment after clFinish returns.
            LockSupport.parkNanos(100_000_000);
            print(
                    "an ended event's references",
                    (answer, size) -> clGetEventInfo(event, CL_EVENT_REFERENCE_COUNT, 4, answer, size));
            print(
                    "its time",
                    (answer, size) -> clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, 0, null, size));
            print(
                    "the queue's references",
                    (answer, size) -> clGetCommandQueueInfo(queue, CL_QUEUE_REFERENCE_COUNT, 4, answer, size));
            print(
                    "the context's",
                    (answer, size) -> clGetContextInfo(cl.context, CL_CONTEXT_REFERENCE_COUNT, 4, answer, size));
            print(
                    "the buffer's",
                    (answer, size) -> clGetMemObjectInfo(buffer, CL_MEM_REFERENCE_COUNT, 4, answer, size));
        }
        print("the result", (answer, size) -> clEnqueueReadBuffer(cl.queue, buffer, true, 8, 8, answer, 0, null, null));
    }
}
