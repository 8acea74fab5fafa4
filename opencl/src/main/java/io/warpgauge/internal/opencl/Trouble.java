package io.warpgauge.internal.opencl;

import io.warpgauge.internal.store.Capability;

/** What kept the C++ library from making records, in the order of records.h. */
enum Trouble {
    OVERFLOW,
    NO_MEMORY,
    USER_EVENT,
    DEVICE_QUEUE,
    EXTENSION_COMMAND,
    EXTENSION_ALLOCATION,
    EARLY_QUEUE,
    UNKNOWN_SVM,
    LATE_LOADER,
    OUT_OF_PLACE;

    /** Tells the decoder of all that has occurred since the last call. */
    static void takeAll(Decoder decoder) {
        long[] counts = Bridge.takeTroubles();
        Trouble[] troubles = values();
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] > 0) {
                troubles[i].tell(decoder, counts[i]);
            }
        }
    }

    private void tell(Decoder decoder, long count) {
        String extension =
                "the extension function " + Bridge.text(Bridge.lastExtension()) + " was called, which isn't recorded";
        switch (this) {
            case OVERFLOW ->
                decoder.lose(count, "they came faster than they could be decoded. Raise warpgauge.bufferMegabytes");
            case NO_MEMORY -> decoder.lose(0, "the process ran out of native memory");
            case USER_EVENT ->
                decoder.lose(
                        count,
                        "their commands are still waiting for a user event. Call clSetUserEventStatus before the measured code ends");
            case DEVICE_QUEUE ->
                decoder.lose(
                        0,
                        "there is a queue on the device, and the kernels that kernels launch aren't recorded. Release that queue");
            case EXTENSION_COMMAND -> decoder.lose(0, extension + ". Use OpenCL's core functions in the measured code");
            case EXTENSION_ALLOCATION -> decoder.miss(Capability.ALLOCATIONS, extension);
            case EARLY_QUEUE ->
                decoder.lose(
                        0,
                        "a queue was made before recording began, or by an extension, so not all of its work can be seen and timed."
                                + " Open and close a GpuSession before the queue is made");
            case UNKNOWN_SVM ->
                decoder.miss(
                        Capability.MIGRATIONS,
                        "clEnqueueSVMMemcpy copied between memory that wasn't seen to be allocated, so its direction is unknown");
            case LATE_LOADER ->
                decoder.lose(
                        0,
                        "an OpenCL loader without layers came after recording began. Load it first, or put it on LD_LIBRARY_PATH as libOpenCL.so.1");
            case OUT_OF_PLACE ->
                decoder.lose(
                        0,
                        "some of OpenCL's calls go round the recorder. Use a loader with layers, such as ocl-icd 2.3, and start recording before the first call");
        }
    }
}
