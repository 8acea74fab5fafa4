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
    static final int ROLE_WORK = 1;
    static final int ROLE_BEGIN_CAPTURE = 2;
    static final int ROLE_END_CAPTURE = 3;
    static final int ROLE_LAUNCH = 4;
    static final int ROLE_ALLOCATE = 5;
    static final int ROLE_FREE = 6;
    static final int ROLE_RELEASE = 7;
    static final int ROLE_SYNCHRONIZE = 8;
    static final int ROLE_EVENT_SYNCHRONIZE = 9;
    static final int ROLE_STREAM_WAIT = 10;
    static final int ROLE_EVENT_RECORD = 11;
    static final int ROLE_EVENT_RECORD_PER_THREAD = 12;
    static final int CONTEXT_CAPTURING = -1;
    static final int CONTEXT_DESTROYED = -2;
    static final int CALLBACK_ID_LIMIT = 4096;

    private Bridge() {}

    static byte[] utf8(Object text) {
        return text.toString().getBytes(UTF_8);
    }

    static String text(byte[] utf8) {
        return new String(utf8, UTF_8);
    }

    /** Loads a library by path or by name, and returns what went wrong. */
    public static Optional<String> load(Object library) {
        return error(loadLibrary(utf8(library)));
    }

    /** Returns whether a loaded library has the symbol. Calling one that it lacks would end the process. */
    public static boolean has(Object library, String symbol) {
        return hasSymbol(utf8(library), utf8(symbol));
    }

    static Optional<String> error(byte[] text) {
        return text.length == 0 ? Optional.empty() : Optional.of(text(text));
    }

    private static native byte[] loadLibrary(byte[] path);

    private static native boolean hasSymbol(byte[] path, byte[] symbol);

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

    static native int flush(int flags);

    static native long timestamp();

    static native long takeDroppedRecords();

    static native void adoptActivePrimaryContexts();

    /** Returns the last error that CUPTI gave when it was asked for a context's id or device, or 0. */
    static native int identifyingStatus();

    /** Returns each context's id and then its status: the driver's, or one of the {@code CONTEXT_} constants. */
    static native int[] synchronizeContexts();

    static native void awaitFilledBuffer(int millis);

    static native int filledBufferCount();

    static native int outstandingBufferCount();

    static native long takeDiscardedRecords();

    /** Returns the valid part of the oldest filled buffer, which must be recycled. */
    static native @Nullable ByteBuffer takeBuffer();

    static native void recycleBuffer(ByteBuffer buffer);

    /** Returns each record's offset, and then the status with which CUPTI's walk ended. */
    static native int[] walk(ByteBuffer buffer);
}
