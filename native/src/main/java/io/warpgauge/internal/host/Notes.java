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
import java.util.Optional;

/** Turns what the C++ library notes beside a recorder's records into rows: GC pauses, waits on events, and call sites. */
public final class Notes {
    private static final int GC_PAUSE = 1;
    private static final int EVENT_WAIT = 2;
    private static final int NUMBERS = 4;

    private final JavaStacks stacks;
    private final Row row = new Row();

    public Notes(Settings settings) {
        stacks = new JavaStacks(settings);
    }

    /** Starts what the settings ask for, and returns why JVM pauses won't be recorded, if they won't. */
    public static Optional<String> start(Settings settings) {
        keepStacks(settings.is(Setting.CALL_SITES));
        return settings.is(Setting.JVM_PAUSES) ? error(watchGcPauses()) : Optional.of("warpgauge.jvmPauses is false");
    }

    public static void keepStacks(boolean wanted) {
        if (wanted) {
            error(watchStacks())
                    .ifPresent(error -> Warnings.once(
                            "Call sites are not being recorded: " + error + ". They need a HotSpot JVM."));
        } else {
            pauseStacks();
        }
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
                stacks.of(second)
                        .ifPresent(known -> sink.accept(row.reset(RowKind.CALL_SITE)
                                .set(Column.CORRELATION, first)
                                .name(known.site())
                                .stack(known.stack())));
            }
        }
    }

    private static Optional<String> error(byte[] text) {
        return text.length == 0 ? Optional.empty() : Optional.of(new String(text, UTF_8));
    }

    /** Returns the address of the C function that notes the calling thread's stack for a correlation id, for another library to call. */
    public static native long stackNoter();

    private static native byte[] watchGcPauses();

    private static native byte[] watchStacks();

    private static native void pauseStacks();

    static native long[] framesOf(long stack);

    static native String describeFrame(long method, int bytecodeIndex);

    private static native long[] take();
}
