package io.warpgauge.internal.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.LongSupplier;

/** Reads this JVM's own performance counters, from the file that {@code jstat} reads. The JDK's reader isn't exported. */
final class PerfCounters {
    private static final int MAGIC = 0xCAFEC0C0;
    private static final int FIRST_ENTRY = 24;
    private static final int ENTRY_COUNT = 28;
    private static final int NAME_OFFSET = 4;
    private static final int DATA_OFFSET = 16;

    private PerfCounters() {}

    /** Returns a 64-bit counter, unless the JVM isn't HotSpot or was told not to share them. On Linux, times are nanoseconds. */
    static Optional<LongSupplier> find(String name) {
        // The map shows the file that this process itself uses, whatever its user is called.
        try {
            Optional<String> line = new String(Files.readAllBytes(Path.of("/proc/self/maps")), StandardCharsets.UTF_8)
                    .lines()
                    .filter(each -> each.contains("/hsperfdata_")
                            && each.endsWith("/" + ProcessHandle.current().pid()))
                    .findFirst();
            if (line.isEmpty()) {
                return Optional.empty();
            }
            try (FileChannel file =
                    FileChannel.open(Path.of(line.get().substring(line.get().indexOf('/'))))) {
                return find(file.map(FileChannel.MapMode.READ_ONLY, 0, file.size()), name);
            }
        } catch (IOException | RuntimeException unreadable) {
            return Optional.empty();
        }
    }

    private static Optional<LongSupplier> find(ByteBuffer counters, String name) {
        ByteBuffer wanted = ByteBuffer.wrap((name + '\0').getBytes(UTF_8));
        if (counters.getInt(0) != MAGIC) {
            return Optional.empty();
        }
        counters.order(ByteOrder.nativeOrder());
        for (int i = 0, entry = counters.getInt(FIRST_ENTRY);
                i < counters.getInt(ENTRY_COUNT);
                i++, entry += counters.getInt(entry)) {
            if (counters.slice(entry + counters.getInt(entry + NAME_OFFSET), wanted.remaining())
                    .equals(wanted)) {
                int place = entry + counters.getInt(entry + DATA_OFFSET);
                return Optional.of(() -> counters.getLong(place));
            }
        }
        return Optional.empty();
    }
}
