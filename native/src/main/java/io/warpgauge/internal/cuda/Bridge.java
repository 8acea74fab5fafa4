package io.warpgauge.internal.cuda;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The C++ library. A method that returns {@code int} gives a status, of which 0 is success. One that returns {@code
 * long} gives its value, or its status negated. Text is UTF-8, and is empty where there is none.
 */
public final class Bridge {
    static final int CONTEXT_CAPTURING = -1;
    static final int SIGHTED_MANAGED_MEMORY = 1;
    static final int SIGHTED_CONDITIONAL_GRAPH = 2;
    static final int SIGHTED_DEVICE_GRAPH = 4;
    static final int CALLBACK_ID_LIMIT = 4096;

    private Bridge() {}

    static byte[] utf8(Object text) {
        return text.toString().getBytes(UTF_8);
    }

    static String text(byte[] utf8) {
        return new String(utf8, UTF_8);
    }

    static Optional<String> error(byte[] text) {
        return text.length == 0 ? Optional.empty() : Optional.of(text(text));
    }

    static native byte[] bindDriver(byte[] path);

    static native byte[] bindCupti(byte[] path);

    static native void setEnvironmentIfAbsent(byte[] name, byte[] value);

    static native byte[] readText(long address);

    static native void free(long address);

    static native byte[] demangle(byte[] mangled);

    static native int initDriver();

    static native long driverVersion();

    static native byte[] driverErrorName(int error);

    static native long deviceCount();

    static native byte[] deviceName(int ordinal);

    static native byte[] deviceUuid(int ordinal);

    static native long deviceMemoryBytes(int ordinal);

    static native long deviceAttribute(int ordinal, int attribute);

    /** Returns free and total bytes, or nothing if the device has no primary context and none may be made and kept. */
    static native long[] memoryInfo(int ordinal, boolean keepContext);

    /** Returns the allocations and frees on a device since CUPTI was attached, or nothing. */
    static native long[] allocationCounts(int ordinal);

    /** Returns the driver's status, or a negative one if there is no context. */
    static native int fillScratch(long bytes);

    static native long cuptiVersion();

    static native byte[] cuptiErrorName(int error);

    static native int subscribe();

    static native int unsubscribe();

    static native byte[] otherSubscriber();

    static native int watchContexts();

    static native int watchFatalErrors();

    static native int watchDriverFunction(int id, int role);

    static native byte[] callbackName(int domain, int id);

    static native byte[] fatalError();

    static native void useSystemThreadIds();

    /** Returns the number by which API records know this thread. */
    static native long currentThreadId();

    static native int registerBuffers(long capBytes);

    static native int enable(int kind);

    static native int disable(int kind);

    /** Switches a function's API records off, where CUPTI can. Its kind must already be enabled. */
    static native void silence(int domain, int id);

    static native long timestamp();

    static native long takeDroppedRecords();

    static native void adoptActivePrimaryContexts();

    /** Returns the last error that CUPTI gave when it was asked for a context's id or device, or 0. */
    static native int identifyingStatus();

    static native boolean hasKnownContext(long id);

    /**
     * Waits for every context. It returns the correlation id of its last call or -1, and then each context's id and
     * status: the driver's, or {@link #CONTEXT_CAPTURING}.
     */
    static native long[] synchronize();

    /**
     * Waits for every context, and gets CUPTI's buffers back. It returns the flush's status, 1 if they had to be forced,
     * and then each context's id and status.
     */
    static native long[] settle();

    /** Has CUPTI hand back the buffers whose records are all finished. */
    static native void flushFinished();

    /** Returns the correlation ids of the launches since the last call that must each give a kernel. */
    static native int[] takeLaunches();

    static native int[] takeAllocations();

    static native int[] takeOwnCalls();

    /** Returns the {@code SIGHTED_} bits since the last call. */
    static native int takeBlindSpots();

    static native void awaitFilledBuffer(int millis);

    static native int filledBufferCount();

    static native long takeDiscardedRecords();

    /** Returns the valid part of the oldest filled buffer, which must be recycled. */
    static native @Nullable ByteBuffer takeBuffer();

    static native void recycleBuffer(ByteBuffer buffer);

    /** Returns each record's offset, and then the status with which CUPTI's walk ended. */
    static native int[] walk(ByteBuffer buffer);
}
