package ai.rapids.cudf;

import java.util.concurrent.atomic.AtomicLong;

/** Stands in for cudf's class, whose initialiser loads a gigabyte of native code. */
public final class Rmm {
    private static final AtomicLong BYTES = new AtomicLong();

    static {
        System.out.println("Rmm was initialised");
    }

    private Rmm() {}

    public static void alloc(long bytes) {
        BYTES.addAndGet(bytes);
    }

    public static synchronized long getTotalBytesAllocated() {
        return BYTES.get();
    }
}
