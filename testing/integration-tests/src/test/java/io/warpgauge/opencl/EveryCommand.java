package io.warpgauge.opencl;

import static io.warpgauge.CopyDirection.DEVICE_TO_DEVICE;
import static io.warpgauge.CopyDirection.DEVICE_TO_HOST;
import static io.warpgauge.CopyDirection.HOST_TO_DEVICE;
import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jocl.CL.CL_BUFFER_CREATE_TYPE_REGION;
import static org.jocl.CL.CL_COMPLETE;
import static org.jocl.CL.CL_MAP_READ;
import static org.jocl.CL.CL_MAP_WRITE;
import static org.jocl.CL.CL_MAP_WRITE_INVALIDATE_REGION;
import static org.jocl.CL.CL_MEM_ALLOC_HOST_PTR;
import static org.jocl.CL.CL_MEM_COPY_HOST_PTR;
import static org.jocl.CL.CL_MEM_OBJECT_IMAGE2D;
import static org.jocl.CL.CL_MEM_READ_WRITE;
import static org.jocl.CL.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
import static org.jocl.CL.CL_QUEUE_PROFILING_ENABLE;
import static org.jocl.CL.CL_RGBA;
import static org.jocl.CL.CL_UNSIGNED_INT8;
import static org.jocl.CL.clCreateBuffer;
import static org.jocl.CL.clCreateImage;
import static org.jocl.CL.clCreateSubBuffer;
import static org.jocl.CL.clCreateUserEvent;
import static org.jocl.CL.clEnqueueCopyBuffer;
import static org.jocl.CL.clEnqueueCopyBufferRect;
import static org.jocl.CL.clEnqueueCopyBufferToImage;
import static org.jocl.CL.clEnqueueCopyImage;
import static org.jocl.CL.clEnqueueCopyImageToBuffer;
import static org.jocl.CL.clEnqueueFillBuffer;
import static org.jocl.CL.clEnqueueFillImage;
import static org.jocl.CL.clEnqueueMapBuffer;
import static org.jocl.CL.clEnqueueNDRangeKernel;
import static org.jocl.CL.clEnqueueReadBuffer;
import static org.jocl.CL.clEnqueueReadBufferRect;
import static org.jocl.CL.clEnqueueReadImage;
import static org.jocl.CL.clEnqueueUnmapMemObject;
import static org.jocl.CL.clEnqueueWriteBuffer;
import static org.jocl.CL.clEnqueueWriteBufferRect;
import static org.jocl.CL.clEnqueueWriteImage;
import static org.jocl.CL.clReleaseCommandQueue;
import static org.jocl.CL.clReleaseMemObject;
import static org.jocl.CL.clRetainMemObject;
import static org.jocl.CL.clSetUserEventStatus;
import static org.jocl.CL.clWaitForEvents;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.RepeatedProfile;
import io.warpgauge.Repeats;
import io.warpgauge.event.CopyEvent;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.event.MemsetEvent;
import io.warpgauge.samples.opencl.OpenCl;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.cl_buffer_region;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_image_desc;
import org.jocl.cl_image_format;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_program;
import org.junit.jupiter.api.Test;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL20;

/** Each kind of command, through JOCL, with its exact counts and bytes. */
class EveryCommand extends OnOpenCl {
    private static final long[] ORIGIN = {0, 0, 0};

    private static List<String> copiesOf(GpuProfile profile) {
        return profile.events(CopyEvent.class).stream()
                .sorted(Comparator.comparing(copy -> copy.correlationId().get()))
                .map(copy -> copy.bytes().get() + " " + copy.source() + ">" + copy.destination())
                .toList();
    }

    private static List<Long> fillsOf(GpuProfile profile) {
        return profile.events(MemsetEvent.class).stream()
                .map(fill -> fill.bytes().get())
                .toList();
    }

    @Test
    void kernelsHaveTheirSizesAndTheClientsOwnTimes(GpuSession gpu) {
        cl_command_queue timed = cl.newQueue(CL_QUEUE_PROFILING_ENABLE);
        List<cl_event> events = new ArrayList<>();
        long before = System.nanoTime();
        GpuProfile profile = gpu.measure(() -> {
            for (int i = 0; i < 20; i++) {
                events.add(addOn(timed));
            }
            events.add(new cl_event());
            clEnqueueNDRangeKernel(timed, add, 2, null, new long[] {100, 3}, null, 0, null, events.get(20));
        });
        long after = System.nanoTime();

        assertThat(kernelTimes(profile))
                .isEqualTo(events.stream().map(OnOpenCl::timeOf).toList());
        assertThat(profile)
                .hasLaunchCount(21)
                .hasNoCopies()
                .hasNoSynchronizations()
                .hasApiCallCount("clEnqueueNDRangeKernel", 21);
        List<KernelEvent> kernels = profile.events(KernelEvent.class);
        assertThat(kernels).allSatisfy(kernel -> {
            assertThat(kernel.name()).isEqualTo("add");
            assertThat(kernel.startNanos().get()).isBetween(before, after);
        });
        assertThat(kernels.get(0).shape().get().block()).containsExactly(64, 1, 1);
        assertThat(kernels.get(20).globalSize().get()).containsExactly(100L, 3L, 1L);
        assertThat(kernels.get(20).shape().isPresent()).isFalse();
        assertThat(profile.kernel("add").theoreticalOccupancy().isPresent()).isFalse();
        assertThat(profile.devices().get(0).name().get()).startsWith("CPU (Portable Computing Language ");
    }

    @Test
    void buffers(GpuSession gpu) {
        cl_mem other = cl.floats(256);
        clEnqueueWriteBuffer(cl.queue, buffer, true, 0, 100, bytes(100), 0, null, null);
        clEnqueueReadBuffer(cl.queue, buffer, true, 8, 200, bytes(200), 0, null, null);
        clEnqueueCopyBuffer(cl.queue, buffer, other, 0, 0, 300, 0, null, null);
        long[] region = {16, 4, 2};
        clEnqueueWriteBufferRect(
                cl.queue, buffer, true, ORIGIN, ORIGIN, region, 32, 128, 0, 0, bytes(128), 0, null, null);
        clEnqueueReadBufferRect(
                cl.queue, buffer, true, ORIGIN, ORIGIN, region, 32, 128, 0, 0, bytes(128), 0, null, null);
        clEnqueueCopyBufferRect(cl.queue, buffer, other, ORIGIN, ORIGIN, region, 32, 128, 0, 0, 0, null, null);
        clEnqueueFillBuffer(cl.queue, other, Pointer.to(new int[1]), 4, 0, 512, 0, null, null);
        cl.finish();
        clReleaseMemObject(other);

        GpuProfile profile = gpu.profile();
        assertThat(copiesOf(profile))
                .containsExactly(
                        "100 PAGEABLE>DEVICE",
                        "200 DEVICE>PAGEABLE",
                        "300 DEVICE>DEVICE",
                        "128 PAGEABLE>DEVICE",
                        "128 DEVICE>PAGEABLE",
                        "128 DEVICE>DEVICE");
        assertThat(fillsOf(profile)).containsExactly(512L);
        assertThat(profile)
                .hasCopiedBytes(HOST_TO_DEVICE, 228)
                .hasCopiedBytes(DEVICE_TO_HOST, 328)
                .hasCopiedBytes(DEVICE_TO_DEVICE, 428)
                .hasNoLeaks();
        assertThat(profile.synchronizationCount().get()).isOne();
        assertThat(profile.peakAllocatedBytes().get()).isEqualTo(1024);
    }

    @Test
    void mapsMoveWhatTheirFlagsSayAndPinTheirMemory(GpuSession gpu) {
        for (long flags : new long[] {CL_MAP_READ, CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION}) {
            clEnqueueUnmapMemObject(
                    cl.queue,
                    buffer,
                    clEnqueueMapBuffer(cl.queue, buffer, true, flags, 0, 100 * flags, 0, null, null, null),
                    0,
                    null,
                    null);
        }
        assertThat(gpu.profile()).hasCopiedBytes(DEVICE_TO_HOST, 100 + 200).hasCopiedBytes(HOST_TO_DEVICE, 200 + 400);

        cl_mem staging = clCreateBuffer(cl.context, CL_MEM_ALLOC_HOST_PTR, 64, null, null);
        ByteBuffer pinned = clEnqueueMapBuffer(cl.queue, staging, true, CL_MAP_WRITE, 0, 64, 0, null, null, null);
        assertThat(copiesOf(gpu.measure(
                        () -> clEnqueueWriteBuffer(cl.queue, buffer, true, 0, 64, Pointer.to(pinned), 0, null, null))))
                .containsExactly("64 PINNED>DEVICE");
        assertThat(gpu.measure(() -> {
                    clEnqueueUnmapMemObject(cl.queue, staging, pinned, 0, null, null);
                    clEnqueueCopyBuffer(cl.queue, staging, buffer, 0, 0, 64, 0, null, null);
                }))
                .hasCopiedBytes(HOST_TO_DEVICE, 64);
    }

    @Test
    void images(GpuSession gpu) {
        cl_image_format format = new cl_image_format();
        format.image_channel_order = CL_RGBA;
        format.image_channel_data_type = CL_UNSIGNED_INT8;
        cl_image_desc size = new cl_image_desc();
        size.image_type = CL_MEM_OBJECT_IMAGE2D;
        size.image_width = 16;
        size.image_height = 8;
        cl_mem image = clCreateImage(cl.context, CL_MEM_COPY_HOST_PTR, format, size, bytes(512), null);
        cl_mem other = clCreateImage(cl.context, CL_MEM_READ_WRITE, format, size, null, null);
        clEnqueueWriteImage(cl.queue, image, true, ORIGIN, new long[] {2, 2, 1}, 0, 0, bytes(16), 0, null, null);
        clEnqueueReadImage(cl.queue, image, true, ORIGIN, new long[] {3, 2, 1}, 0, 0, bytes(24), 0, null, null);
        clEnqueueCopyImage(cl.queue, image, other, ORIGIN, ORIGIN, new long[] {4, 2, 1}, 0, null, null);
        clEnqueueCopyImageToBuffer(cl.queue, image, buffer, ORIGIN, new long[] {5, 2, 1}, 0, 0, null, null);
        clEnqueueCopyBufferToImage(cl.queue, buffer, image, 0, ORIGIN, new long[] {6, 2, 1}, 0, null, null);
        clEnqueueFillImage(cl.queue, image, Pointer.to(new int[4]), ORIGIN, new long[] {7, 2, 1}, 0, null, null);
        // JOCL gives a mapped image a negative size.
        PointerBuffer pitch = PointerBuffer.allocateDirect(1);
        long queue = cl.queue.getNativePointer();
        ByteBuffer mapped = CL10.clEnqueueMapImage(
                queue,
                image.getNativePointer(),
                true,
                CL_MAP_READ,
                PointerBuffer.allocateDirect(3).put(ORIGIN).flip(),
                PointerBuffer.allocateDirect(3).put(new long[] {8, 2, 1}).flip(),
                pitch,
                null,
                null,
                null,
                (IntBuffer) null,
                32,
                null);
        CL10.clEnqueueUnmapMemObject(queue, image.getNativePointer(), mapped, null, null);
        clReleaseMemObject(image);

        GpuProfile profile = gpu.profile();
        assertThat(copiesOf(profile))
                .containsExactly(
                        "512 PAGEABLE>ARRAY",
                        "16 PAGEABLE>ARRAY",
                        "24 ARRAY>PAGEABLE",
                        "32 ARRAY>ARRAY",
                        "40 ARRAY>DEVICE",
                        "48 DEVICE>ARRAY",
                        "64 ARRAY>PINNED");
        assertThat(fillsOf(profile)).containsExactly(56L);
        assertThat(profile.leakedBytes().get()).isEqualTo(512);
    }

    @Test
    void sharedVirtualMemory(GpuSession gpu) {
        // JOCL can't mix its SVM pointers with those of buffers.
        long context = cl.context.getNativePointer();
        long queue = cl.queue.getNativePointer();
        ByteBuffer first = CL20.clSVMAlloc(context, CL_MEM_READ_WRITE, 1000, 0);
        ByteBuffer second = CL20.clSVMAlloc(context, CL_MEM_READ_WRITE, 2000, 0);
        CL20.clEnqueueSVMMemcpy(queue, true, first.slice(8, 10), ByteBuffer.allocateDirect(10), null, null);
        CL20.clEnqueueSVMMemcpy(queue, true, ByteBuffer.allocateDirect(20), first.slice(0, 20), null, null);
        CL20.clEnqueueSVMMemcpy(queue, true, second.slice(0, 30), first.slice(0, 30), null, null);
        CL20.clEnqueueSVMMemFill(queue, second.slice(0, 40), ByteBuffer.allocateDirect(4), null, null);
        CL20.clEnqueueSVMMap(queue, true, CL_MAP_WRITE, first.slice(0, 500), null, null);
        CL20.clEnqueueSVMUnmap(queue, first, null, null);
        cl.finish();
        CL20.clSVMFree(context, first);
        GpuProfile profile = gpu.profile();
        assertThat(profile)
                .hasCopiedBytes(HOST_TO_DEVICE, 510)
                .hasCopiedBytes(DEVICE_TO_HOST, 520)
                .hasCopiedBytes(DEVICE_TO_DEVICE, 30);
        assertThat(fillsOf(profile)).containsExactly(40L);
        assertThat(profile.leakedBytes().get()).isEqualTo(2000);
    }

    @Test
    void theContentOfANewBufferIsCountedAndHasNoTime(GpuSession gpu) {
        clReleaseMemObject(clCreateBuffer(cl.context, CL_MEM_COPY_HOST_PTR, 4096, bytes(4096), null));

        GpuProfile profile = gpu.profile();
        assertThat(profile).hasCopiedBytes(HOST_TO_DEVICE, 4096).hasNoLeaks();
        assertThat(profile.events(CopyEvent.class).get(0).duration().isPresent())
                .isFalse();
        assertThat(profile.copies().bandwidth().isPresent()).isFalse();
        assertThat(profile.isComplete()).isTrue();
    }

    @Test
    void aBufferIsHeldByItsReferencesAndItsSubBuffers(GpuSession gpu) {
        cl_mem whole = cl.floats(1000);
        cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, new cl_buffer_region(0, 128), null);
        cl.launch(add, 64, 64);
        clRetainMemObject(whole);
        clReleaseMemObject(whole);
        clReleaseMemObject(whole);
        assertThat(gpu.profile().leakedBytes().get()).isEqualTo(4000);

        clReleaseMemObject(part);
        assertThat(gpu.profile()).hasNoLeaks().hasAllocationCountAtMost(1);
    }

    @Test
    void aBufferThatIsReleasedWhileMappedIsALeak(GpuSession gpu) {
        cl_mem mapped = cl.floats(1000);
        clEnqueueMapBuffer(cl.queue, mapped, true, CL_MAP_READ, 0, 4000, 0, null, null, null);
        clReleaseMemObject(mapped);

        assertThat(gpu.profile().leakedBytes().get()).isEqualTo(4000);
    }

    @Test
    void joclsOwnWaitsForQueuedWritesAreNoSynchronisations(GpuSession gpu) {
        for (int i = 0; i < 10; i++) {
            clEnqueueWriteBuffer(cl.queue, buffer, false, 0, 100, bytes(100), 0, null, null);
        }
        cl.finish();

        assertThat(gpu.profile().synchronizationCount().get()).isOne();
    }

    @Test
    void programsThatWereCompiledWithOtherOptionsAreToldApart(GpuSession gpu) {
        for (String options : List.of("-DN=1", "-DN=2")) {
            cl_program part = CL.clCreateProgramWithSource(
                    cl.context, 1, new String[] {"kernel void set(global int* x) { x[0] = N; }"}, null, null);
            CL.clCompileProgram(part, 0, null, options, 0, null, null, null, null);
            cl_program linked = CL.clLinkProgram(cl.context, 0, null, "", 1, new cl_program[] {part}, null, null, null);
            cl.launch(OpenCl.with(CL.clCreateKernel(linked, "set", null), buffer), 1, 1);
        }

        assertThat(gpu.profile().kernels()).hasSize(2);
    }

    @Test
    void aBuildAndAFirstLaunchAreFirstUses(GpuSession gpu) {
        // No cache has seen this program.
        String source = "kernel void fresh(global int* x) { x[0] = " + (int) System.nanoTime() + "; }";
        cl_kernel[] fresh = new cl_kernel[1];

        assertThat(gpu.measure(() -> fresh[0] = OpenCl.with(cl.build("fresh", source), buffer))
                        .firstUseTime()
                        .get())
                .isPositive();
        assertThat(gpu.measure(() -> cl.launch(fresh[0], 1, 1)).firstUseTime().get())
                .isPositive();
        assertThat(gpu.measure(() -> cl.launch(fresh[0], 1, 1)).firstUseTime().get())
                .isZero();
    }

    @Test
    void rangesOwnWhatWasEnqueuedInThemAndCallsHaveTheirSites(GpuSession gpu) {
        gpu.range("one", () -> spin(1_000_000));
        gpu.range("two", () -> {
            addOn(cl.queue);
            addOn(cl.queue);
        });

        GpuProfile profile = gpu.profile();
        assertThat(profile).range("one").hasLaunchCount(1);
        assertThat(profile).range("two").hasLaunchCount(2);
        assertThat(profile.callSite(
                                profile.range("two").events(KernelEvent.class).get(0))
                        .get())
                .contains("OnOpenCl.addOn(OnOpenCl.java:");
    }

    @Test
    void aLaterCommandOvertakesOneThatWaitsForAUserEvent(GpuSession gpu) {
        cl_command_queue anyOrder = cl.newQueue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
        cl_event gate = clCreateUserEvent(cl.context, null);
        addOn(anyOrder, gate);
        cl_event later = new cl_event();
        clEnqueueFillBuffer(anyOrder, cl.floats(16), Pointer.to(new int[1]), 4, 0, 64, 0, null, later);
        clWaitForEvents(1, new cl_event[] {later});
        clSetUserEventStatus(gate, CL_COMPLETE);

        GpuProfile profile = gpu.profile();
        assertThat(profile).hasLaunchCount(1);
        assertThat(profile.events(KernelEvent.class).get(0).startNanos().get())
                .isGreaterThan(
                        profile.events(MemsetEvent.class).get(0).startNanos().get());
        assertThat(profile.synchronizationCount().get()).isOne();
    }

    @Test
    void aFailedEnqueueIsACallAndNoWork(GpuSession gpu) {
        assertThatThrownBy(() -> cl.launch(add, 64, 1 << 30)).isInstanceOf(CLException.class);
        assertThatThrownBy(() -> cl.download(buffer, 5000)).isInstanceOf(CLException.class);
        cl.launch(add, 64, 64);

        assertThat(gpu.profile()).hasLaunchCount(1).hasNoCopies().hasApiCallCount("clEnqueueNDRangeKernel", 2);
        assertThat(gpu.profile().isComplete()).isTrue();
    }

    @Test
    void workOnAQueueThatWasReleasedIsStillRecorded(GpuSession gpu) {
        cl_command_queue brief = cl.newQueue(0);
        clEnqueueNDRangeKernel(
                brief, OpenCl.with(spin, buffer, 10_000_000), 1, null, new long[] {1}, new long[] {1}, 0, null, null);
        clReleaseCommandQueue(brief);

        assertThat(gpu.profile()).hasLaunchCount(1);
        assertThat(gpu.profile().kernelTime().get()).isPositive();
    }

    @Test
    void eachRepeatHasItsOwnWork(GpuSession gpu) {
        RepeatedProfile repeated = gpu.repeat(Repeats.defaults().withCount(30, 30), () -> {
            cl.launch(add, 64, 64);
            spin(1000);
        });

        assertThat(repeated).profile().hasLaunchCount(60);
        assertThat(repeated).typical().hasLaunchCount(2);
    }
}
