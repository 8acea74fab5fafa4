package io.warpgauge.internal.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.EnumSet;
import java.util.Set;
import java.util.zip.GZIPInputStream;

/** What readers refuse, well above real use, so that a wrong or hostile file fails quickly. docs/reference.md states them. */
public final class Limits {
    public static final long RECORDING_BYTES = 32L << 30;
    public static final long BASELINE_BYTES = 256L << 20;
    public static final int NESTING = 100;

    /** Real traces unpack to 10 to 50 times their size. Runs of one byte reach 1,000. */
    private static final long MOST_EXPANSION = 500;

    private static final long ALWAYS_ALLOWED_BYTES = 64L << 20;
    private static final double LARGEST_SUM = 0x1p62;
    private static final Set<Column> SUMMED = EnumSet.of(
            Column.BYTES,
            Column.COUNT,
            Column.READ_BYTES,
            Column.WRITTEN_BYTES,
            Column.ALLOCATED_CHANGE,
            Column.RESERVED_CHANGE);
    private static final int LONGEST_TEXT = 1 << 20;

    private Limits() {}

    public static JsonFactory jsonFactory() {
        return jsonFactoryBuilder().build();
    }

    public static JsonFactoryBuilder jsonFactoryBuilder() {
        return new JsonFactoryBuilder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(NESTING)
                        .maxStringLength(LONGEST_TEXT)
                        .build());
    }

    public static InputStream bounded(InputStream input, long mostBytes) {
        return new Counted(input) {
            @Override
            void check() throws IOException {
                if (bytes > mostBytes) {
                    throw tooLarge(mostBytes);
                }
            }
        };
    }

    public static void requireKnownVersion(long version, int latest) throws IOException {
        if (version > latest) {
            throw new IOException("it has format version " + version + ", and this release reads up to " + latest
                    + ". Upgrade Warpgauge");
        }
        if (version < 1) {
            throw new IOException("there is no format version " + version);
        }
    }

    static IOException tooLarge(long mostBytes) {
        return new IOException("it is larger than the limit of " + Units.mebibytes(mostBytes));
    }

    /** Refuses numbers that no run has, and whose sums would wrap round to something small that passes a check. */
    static void requireSummable(ProfileData data) throws IOException {
        double nanos = 0;
        double amounts = 0;
        for (Table table : data.tables().values()) {
            for (int row = 0; table.kind().isDeviceWork() && row < table.size(); row++) {
                nanos += table.isTimed(row) ? table.nanos(row) : 0;
            }
            for (Column column : table.kind().columns()) {
                for (int row = SUMMED.contains(column) ? 0 : table.size(); row < table.size(); row++) {
                    long amount = table.get(row, column);
                    amounts += amount == Row.ABSENT ? 0 : (double) Math.abs(amount);
                }
            }
        }
        Intervals window = data.window();
        if (amounts > LARGEST_SUM
                || nanos > LARGEST_SUM
                || (!window.isEmpty() && (double) window.lastEnd() - window.start(0) > LARGEST_SUM)) {
            throw new IOException(
                    "its " + (amounts > LARGEST_SUM ? "sizes" : "times") + " add up to more than the limit of 2^62");
        }
    }

    /** Unpacks gzip, and stops as soon as it has grown as no recording does. */
    static InputStream unpacked(InputStream gzip, int bufferBytes) throws IOException {
        Counted packed = new Counted(gzip);
        return bounded(
                new Counted(new GZIPInputStream(packed, bufferBytes)) {
                    @Override
                    void check() throws IOException {
                        if (bytes > ALWAYS_ALLOWED_BYTES && bytes > MOST_EXPANSION * packed.bytes) {
                            throw new IOException(
                                    "it unpacks to more than the limit of " + MOST_EXPANSION + " times its size");
                        }
                    }
                },
                RECORDING_BYTES);
    }

    private static class Counted extends FilterInputStream {
        long bytes;

        Counted(InputStream input) {
            super(input);
        }

        void check() throws IOException {}

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = in.read(into, offset, length);
            bytes += Math.max(0, count);
            check();
            return count;
        }
    }
}
