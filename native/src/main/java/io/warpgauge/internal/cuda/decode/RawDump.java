package io.warpgauge.internal.cuda.decode;

import io.warpgauge.internal.io.FileErrors;
import io.warpgauge.internal.text.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Saves activity buffers with the names that they point to, so that a GPU's records can be decoded again on any
 * machine. The hardware check turns it on.
 */
public final class RawDump implements RecordMemory {
    /** The system property that names the folder to save in. */
    public static final String FOLDER_PROPERTY = "io.warpgauge.internal.rawBuffers";

    private static final int MOST_BYTES = 2 << 20;

    private final RecordMemory live;
    private final Path folder;
    private final Map<String, String> texts = new TreeMap<>();
    private final Map<String, String> demangled = new TreeMap<>();
    private final Map<String, String> functions = new TreeMap<>();
    private int files;
    private long savedBytes;

    private RawDump(RecordMemory live, Path folder) {
        this.live = live;
        this.folder = folder;
    }

    public static @Nullable RawDump ifRequested(RecordMemory live) {
        String folder = System.getProperty(FOLDER_PROPERTY);
        return folder == null ? null : new RawDump(live, Path.of(folder));
    }

    @Override
    public String text(long address) {
        return texts.computeIfAbsent(Long.toHexString(address), key -> live.text(address));
    }

    @Override
    public String demangle(String name) {
        return demangled.computeIfAbsent(name, live::demangle);
    }

    @Override
    public String functionName(int domain, int id) {
        return functions.computeIfAbsent(domain + "/" + id, key -> live.functionName(domain, id));
    }

    @Override
    public void free(long address) {
        live.free(address);
    }

    /** Saves the buffer that has just been decoded, while the total stays small. */
    public void save(ActivityBuffer buffer) {
        if (savedBytes < MOST_BYTES) {
            byte[] bytes = new byte[buffer.bytes().limit()];
            buffer.bytes().get(0, bytes);
            savedBytes += bytes.length;
            Path file = folder.resolve(String.format(
                    Locale.ROOT, "%d-%05d.json", ProcessHandle.current().pid(), files++));
            try {
                Files.createDirectories(folder);
                new SavedBuffer(bytes, buffer.offsets(), buffer.walkStatus(), texts, demangled, functions).write(file);
            } catch (IOException e) {
                Warnings.once("Raw buffers can't be saved in " + folder + ": " + FileErrors.describe(e));
            }
        }
        texts.clear();
    }
}
