package io.warpgauge.internal.cuda.decode;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.RowSink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** An activity buffer in a file, which stands in for the process that it came from. */
@SuppressWarnings("ArrayRecordComponent") // these are a file's fields, and are never compared
public record SavedBuffer(
        byte[] bytes,
        int[] offsets,
        int walkStatus,
        Map<String, String> texts,
        Map<String, String> demangled,
        Map<String, String> functions)
        implements RecordMemory {
    private static final ObjectMapper JSON = new ObjectMapper();

    public static SavedBuffer read(Path file) throws IOException {
        return JSON.readValue(file.toFile(), SavedBuffer.class);
    }

    void write(Path file) throws IOException {
        JSON.writeValue(file.toFile(), this);
    }

    /** Decodes the records, with CUPTI's own times, and returns what was lost. */
    public List<Loss> decode(RowSink sink) {
        Decoder decoder = new Decoder(this);
        decoder.finish(sink);
        decoder.decode(new ActivityBuffer(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN), offsets, walkStatus));
        return decoder.finish(RowSink.DISCARD).losses();
    }

    @Override
    public String text(long address) {
        return texts.getOrDefault(Long.toHexString(address), "");
    }

    @Override
    public String demangle(String name) {
        return demangled.getOrDefault(name, name);
    }

    @Override
    public String functionName(int domain, int id) {
        return functions.getOrDefault(domain + "/" + id, "");
    }

    @Override
    public void free(long address) {
        // The memory went with its process.
    }
}
