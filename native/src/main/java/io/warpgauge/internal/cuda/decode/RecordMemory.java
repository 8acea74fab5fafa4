package io.warpgauge.internal.cuda.decode;

/** What records refer to outside their buffer. */
public interface RecordMemory {
    /** Returns the C string at an address, or an empty one for null. */
    String text(long address);

    String demangle(String name);

    /** Returns the API function's name, or an empty string. */
    String functionName(int domain, int id);

    /** Frees memory that CUPTI left to its client. */
    void free(long address);
}
