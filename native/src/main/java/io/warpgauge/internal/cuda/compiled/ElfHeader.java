package io.warpgauge.internal.cuda.compiled;

import java.io.EOFException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** What the standard header of an ELF file says of it. */
record ElfHeader(boolean isCubin, boolean isLinkedHostCode) {
    static final ElfHeader NONE = new ElfHeader(false, false);
    private static final int BYTES = 64;
    private static final int RELOCATABLE = 1;
    private static final int CUDA = 190;

    /** The tools say of a truncated file only that it has no device code, which in a jar would be passed over. */
    static ElfHeader of(byte[] head, long fileBytes) throws EOFException {
        if (head.length < BYTES) {
            throw new EOFException();
        }
        boolean is64BitLittleEndian = head[4] == 2 && head[5] == 1;
        if (!is64BitLittleEndian) {
            return NONE;
        }
        ByteBuffer header = ByteBuffer.wrap(head).order(ByteOrder.LITTLE_ENDIAN);
        long segmentsEnd = header.getLong(32) + (long) header.getChar(54) * header.getChar(56);
        long sectionsEnd = header.getLong(40) + (long) header.getChar(58) * header.getChar(60);
        if (Math.max(segmentsEnd, sectionsEnd) > fileBytes) {
            throw new EOFException();
        }
        boolean cubin = header.getChar(18) == CUDA;
        return new ElfHeader(cubin, !cubin && header.getChar(16) != RELOCATABLE);
    }

    static boolean is32Bit(byte[] head) {
        return head[4] == 1;
    }
}
