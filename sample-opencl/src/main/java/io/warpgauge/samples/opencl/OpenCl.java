package io.warpgauge.samples.opencl;

import static org.jocl.CL.CL_DEVICE_TYPE_GPU;
import static org.jocl.CL.CL_MEM_READ_WRITE;
import static org.jocl.CL.clBuildProgram;
import static org.jocl.CL.clCreateBuffer;
import static org.jocl.CL.clCreateCommandQueue;
import static org.jocl.CL.clCreateContext;
import static org.jocl.CL.clCreateKernel;
import static org.jocl.CL.clCreateProgramWithSource;
import static org.jocl.CL.clEnqueueNDRangeKernel;
import static org.jocl.CL.clEnqueueReadBuffer;
import static org.jocl.CL.clEnqueueWriteBuffer;
import static org.jocl.CL.clFinish;
import static org.jocl.CL.clGetDeviceIDs;
import static org.jocl.CL.clGetPlatformIDs;
import static org.jocl.CL.clReleaseCommandQueue;
import static org.jocl.CL.clReleaseContext;
import static org.jocl.CL.clReleaseProgram;
import static org.jocl.CL.clSetKernelArg;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;

/** A context and a queue on the first GPU, or on the first device of any kind if there is none. */
public final class OpenCl implements AutoCloseable {
    private static final long ANY_DEVICE = 0xFFFFFFFFL;

    public final cl_device_id device;
    public final cl_context context;
    public final cl_command_queue queue;
    private final List<cl_kernel> kernels = new ArrayList<>();

    public OpenCl() {
        this(Stream.concat(devices(CL_DEVICE_TYPE_GPU).stream(), devices().stream())
                .findFirst()
                .orElseThrow());
    }

    public OpenCl(cl_device_id device) {
        CL.setExceptionsEnabled(true);
        this.device = device;
        context = clCreateContext(null, 1, new cl_device_id[] {device}, null, null, null);
        queue = newQueue(0);
    }

    public static List<cl_device_id> devices() {
        return devices(ANY_DEVICE);
    }

    private static List<cl_device_id> devices(long type) {
        CL.setExceptionsEnabled(true);
        int[] count = new int[1];
        clGetPlatformIDs(0, null, count);
        cl_platform_id[] platforms = new cl_platform_id[count[0]];
        clGetPlatformIDs(platforms.length, platforms, null);
        List<cl_device_id> all = new ArrayList<>();
        for (cl_platform_id platform : platforms) {
            try {
                clGetDeviceIDs(platform, type, 0, null, count);
            } catch (CLException noneOfThatType) {
                continue;
            }
            cl_device_id[] found = new cl_device_id[count[0]];
            clGetDeviceIDs(platform, type, found.length, found, null);
            all.addAll(List.of(found));
        }
        return all;
    }

    /** Returns another queue, which the caller must release. */
    @SuppressWarnings("deprecation") // its successor needs OpenCL 2
    public cl_command_queue newQueue(long properties) {
        return clCreateCommandQueue(context, device, properties, null);
    }

    /** Builds a program, and returns one of its kernels. */
    public cl_kernel build(String name, String source) {
        cl_program program = clCreateProgramWithSource(context, 1, new String[] {source}, null, null);
        try {
            clBuildProgram(program, 0, null, null, null, null);
            cl_kernel kernel = clCreateKernel(program, name, null);
            kernels.add(kernel);
            return kernel;
        } finally {
            clReleaseProgram(program);
        }
    }

    /** Returns a buffer of floats, which the caller must release. */
    public cl_mem floats(int count) {
        return clCreateBuffer(context, CL_MEM_READ_WRITE, (long) count * Float.BYTES, null, null);
    }

    public void upload(float[] from, cl_mem to) {
        clEnqueueWriteBuffer(queue, to, true, 0, (long) from.length * Float.BYTES, Pointer.to(from), 0, null, null);
    }

    public float[] download(cl_mem from, int count) {
        float[] to = new float[count];
        clEnqueueReadBuffer(queue, from, true, 0, (long) count * Float.BYTES, Pointer.to(to), 0, null, null);
        return to;
    }

    /** Sets a kernel's arguments, each a buffer or an int. */
    public static cl_kernel with(cl_kernel kernel, Object... arguments) {
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] instanceof cl_mem buffer) {
                clSetKernelArg(kernel, i, Sizeof.cl_mem, Pointer.to(buffer));
            } else {
                clSetKernelArg(kernel, i, Sizeof.cl_int, Pointer.to(new int[] {(Integer) arguments[i]}));
            }
        }
        return kernel;
    }

    public void launch(cl_kernel kernel, long items, long itemsInGroup) {
        clEnqueueNDRangeKernel(queue, kernel, 1, null, new long[] {items}, new long[] {itemsInGroup}, 0, null, null);
    }

    public void finish() {
        clFinish(queue);
    }

    @Override
    public void close() {
        kernels.forEach(CL::clReleaseKernel);
        clReleaseCommandQueue(queue);
        clReleaseContext(context);
    }
}
