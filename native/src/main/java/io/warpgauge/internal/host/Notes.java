package io.warpgauge.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.event.PauseEvent;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.internal.text.Warnings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns what the C++ library notes beside a recorder's records into rows: GC pauses, waits on events, and call sites. */
public final class Notes {
    private static final int GC_PAUSE = 1;
    private static final int EVENT_WAIT = 2;
    private static final int NUMBERS = 4;

    /** A call site is the first frame outside the JDK, the bindings of CUDA and OpenCL, and the libraries that wrap them. */
    private static final List<String> BINDINGS = List.of(
            "java.",
            "jdk.",
            "sun.",
            "kotlin.",
            "scala.",
            "org.bytedeco.",
            "jcuda.",
            "org.jocl.",
            "org.lwjgl.",
            "com.aparapi.",
            "org.opencv.",
            "ai.rapids.cudf.",
            "com.nvidia.cuvs.",
            "uk.ac.manchester.tornado.",
            "ai.djl.",
            "ai.onnxruntime.",
            "org.nd4j.");

    private final List<String> skipped;
    private final Map<Long, Optional<String>> sites = new HashMap<>();
    private final Row row = new Row();

    public Notes(Settings settings) {
        skipped = Stream.concat(BINDINGS.stream(), settings.get(Setting.CALL_SITES_SKIP).stream())
                .filter(prefix -> !prefix.isEmpty())
                .toList();
    }

    /** Starts what the settings ask for, and returns why JVM pauses won't be recorded, if they won't. */
    public static Optional<String> start(Settings settings) {
        if (settings.is(Setting.CALL_SITES)) {
            error(watchStacks())
                    .ifPresent(error -> Warnings.once(
                            "Call sites are not being recorded: " + error + ". They need a HotSpot JVM."));
        }
        return settings.is(Setting.JVM_PAUSES) ? error(watchGcPauses()) : Optional.of("warpgauge.jvmPauses is false");
    }

    public void drainTo(RowSink sink) {
        long[] notes = take();
        for (int at = 0; at < notes.length; at += NUMBERS) {
            long first = notes[at + 1];
            long second = notes[at + 2];
            if (notes[at] == GC_PAUSE) {
                sink.accept(row.reset(RowKind.PAUSE).span(first, second).set(Column.PAUSE, PauseEvent.Kind.GC));
            } else if (notes[at] == EVENT_WAIT) {
                sink.accept(row.reset(RowKind.EVENT_WAIT)
                        .set(Column.CORRELATION, first)
                        .set(Column.RECORDED_BY, second)
                        .set(Column.STREAM, notes[at + 3]));
            } else {
                sites.computeIfAbsent(second, this::siteOf)
                        .ifPresent(site -> sink.accept(row.reset(RowKind.CALL_SITE)
                                .set(Column.CORRELATION, first)
                                .name(site)));
            }
        }
    }

    private Optional<String> siteOf(long stack) {
        List<String> frames = new String(describeStack(stack), UTF_8)
                .lines()
                .map(line -> line.split("\t", -1))
                // A hidden class, such as a lambda's, has a dot in its signature.
                .filter(parts -> parts.length == NUMBERS && parts[0].matches("L[^.]+;"))
                .map(Notes::format)
                .toList();
        return Stream.concat(
                        frames.stream().filter(frame -> skipped.stream().noneMatch(frame::startsWith)),
                        frames.stream().filter(frame -> !frame.matches("(java|jdk)\\..*")))
                .findFirst();
    }

    /** A stack trace's form is one that IDEs link to its line. */
    private static String format(String[] parts) {
        int line = Integer.parseInt(parts[3]);
        return new StackTraceElement(
                        parts[0].substring(1, parts[0].length() - 1).replace('/', '.'),
                        parts[1],
                        parts[2].isEmpty() ? null : parts[2],
                        line > 0 ? line : -1)
                .toString();
    }

    private static Optional<String> error(byte[] text) {
        return text.length == 0 ? Optional.empty() : Optional.of(new String(text, UTF_8));
    }

    /** Returns the address of the C function that notes the calling thread's stack for a correlation id, for another library to call. */
    public static native long stackNoter();

    private static native byte[] watchGcPauses();

    private static native byte[] watchStacks();

    private static native byte[] describeStack(long stack);

    private static native long[] take();
}
