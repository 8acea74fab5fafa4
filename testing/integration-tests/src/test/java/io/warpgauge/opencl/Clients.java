package io.warpgauge.opencl;

import static io.warpgauge.CopyDirection.DEVICE_TO_HOST;
import static io.warpgauge.CopyDirection.HOST_TO_DEVICE;
import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.OpenCLDevice;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.KernelStats;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.samples.opencl.OpenCl;
import java.nio.IntBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bytedeco.opencv.global.opencv_core;
import org.bytedeco.opencv.global.opencv_imgproc;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Scalar;
import org.bytedeco.opencv.opencv_core.UMat;
import org.jocl.CL;
import org.jocl.blast.CLBlast;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_mem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;
import org.lwjgl.system.MemoryStack;

/** Libraries that nobody here wrote. Each checks its result, and prints how many kernels were recorded. */
@GpuProfiled
class Clients {
    private static final int N = 1024;

    @AfterEach
    void printLaunches(GpuSession gpu) {
        System.out.println("recorded launches: " + gpu.profile().launchCount().get());
    }

    static final class Doubling extends Kernel {
        final float[] values = new float[N];

        @Override
        public void run() {
            values[getGlobalId()] = 2 * getGlobalId();
        }
    }

    static final class Squaring extends Kernel {
        final float[] values = new float[N];

        @Override
        public void run() {
            values[getGlobalId()] = getGlobalId() * getGlobalId();
        }
    }

    @Test
    void aparapi(GpuSession gpu) {
        Range range = Range.create(OpenCLDevice.listDevices(null).get(0), N, 64);
        Doubling doubling = new Doubling();
        Squaring squaring = new Squaring();
        doubling.execute(range).execute(range).execute(range);
        squaring.execute(range);
        assertThat(doubling.values[7] + squaring.values[7]).isEqualTo(14 + 49);
        doubling.dispose();
        squaring.dispose();

        GpuProfile profile = gpu.profile();
        assertThat(profile)
                .hasLaunchCount(4)
                .hasCopiedBytes(DEVICE_TO_HOST, 4 * 4 * N)
                .hasNoLeaks();
        assertThat(profile.kernels()).extracting(KernelStats::count).containsExactlyInAnyOrder(3L, 1L);
        System.out.println("Aparapi's kernels: "
                + profile.kernels().stream().map(KernelStats::name).sorted().toList());
    }

    @Test
    void lwjgl(GpuSession gpu) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer handle = stack.mallocPointer(1);
            IntBuffer status = stack.mallocInt(1);
            CL10.clGetPlatformIDs(handle, (IntBuffer) null);
            // This looks up every extension function that LWJGL knows.
            org.lwjgl.opencl.CL.createPlatformCapabilities(handle.get(0));
            CL10.clGetDeviceIDs(handle.get(0), CL10.CL_DEVICE_TYPE_CPU, handle, (IntBuffer) null);
            long device = handle.get(0);
            long context = CL10.clCreateContext(null, device, null, 0, status);
            long queue = CL10.clCreateCommandQueue(context, device, CL10.CL_QUEUE_PROFILING_ENABLE, status);
            long program = CL10.clCreateProgramWithSource(context, OnOpenCl.SOURCE, status);
            CL10.clBuildProgram(program, device, "", null, 0);
            long add = CL10.clCreateKernel(program, "add", status);
            IntBuffer values = stack.callocInt(N);
            long buffer = CL10.clCreateBuffer(context, CL10.CL_MEM_COPY_HOST_PTR, values, status);
            CL10.clSetKernelArg1p(add, 0, buffer);
            List<Duration> times = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                CL10.clEnqueueNDRangeKernel(queue, add, 1, null, stack.pointers(N), null, null, handle);
                CL10.clWaitForEvents(handle);
                long[] start = new long[1];
                long[] end = new long[1];
                CL10.clGetEventProfilingInfo(handle.get(0), CL10.CL_PROFILING_COMMAND_START, start, null);
                CL10.clGetEventProfilingInfo(handle.get(0), CL10.CL_PROFILING_COMMAND_END, end, null);
                CL10.clReleaseEvent(handle.get(0));
                times.add(Duration.ofNanos(end[0] - start[0]));
            }
            CL10.clEnqueueReadBuffer(queue, buffer, true, 0, values, null, null);
            CL10.clReleaseMemObject(buffer);

            assertThat(values.get(N - 1)).isEqualTo(3);
            assertThat(gpu.profile())
                    .hasCopiedBytes(HOST_TO_DEVICE, 4 * N)
                    .hasCopiedBytes(DEVICE_TO_HOST, 4 * N)
                    .hasNoLeaks();
            assertThat(OnOpenCl.kernelTimes(gpu.profile())).isEqualTo(times);
        }
    }

    @Test
    void clblast(GpuSession gpu) {
        try (OpenCl cl = new OpenCl()) {
            cl_command_queue timed = cl.newQueue(CL.CL_QUEUE_PROFILING_ENABLE);
            float[] ones = new float[N];
            Arrays.fill(ones, 1);
            cl_mem x = CL.clCreateBuffer(cl.context, CL.CL_MEM_COPY_HOST_PTR, 4 * N, org.jocl.Pointer.to(ones), null);
            cl_mem y = CL.clCreateBuffer(cl.context, CL.CL_MEM_COPY_HOST_PTR, 4 * N, org.jocl.Pointer.to(ones), null);
            cl_event event = new cl_event();
            CLBlast.CLBlastSaxpy(N, 2, x, 0, 1, y, 0, 1, timed, event);
            CL.clFinish(timed);

            assertThat(cl.download(y, N)).containsOnly(3);
            assertThat(gpu.profile()).hasCopiedBytes(HOST_TO_DEVICE, 8 * N).hasCopiedBytes(DEVICE_TO_HOST, 4 * N);
            assertThat(OnOpenCl.kernelTimes(gpu.profile())).containsExactly(OnOpenCl.timeOf(event));
            assertThat(gpu.profile().kernels().get(0).name()).startsWith("Xaxpy");
        }
    }

    @Test
    void opencv(GpuSession gpu) {
        try (Mat host = new Mat(64, 64, opencv_core.CV_8UC1, new Scalar(100));
                UMat image = new UMat();
                UMat sum = new UMat();
                UMat mask = new UMat()) {
            host.copyTo(image);
            opencv_core.add(image, image, sum);
            opencv_imgproc.threshold(sum, mask, 150, 7, opencv_imgproc.THRESH_BINARY);
            mask.copyTo(host);

            assertThat(host.ptr(63, 63).get()).isEqualTo((byte) 7);
            assertThat(gpu.profile()).hasCopiedBytes(HOST_TO_DEVICE, 64 * 64).hasCopiedBytes(DEVICE_TO_HOST, 64 * 64);
            assertThat(gpu.profile().kernels())
                    .extracting(KernelStats::name)
                    .containsExactlyInAnyOrder("KF", "threshold");
        }
    }
}
