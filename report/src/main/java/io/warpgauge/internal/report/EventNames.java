package io.warpgauge.internal.report;

import io.warpgauge.CopyDirection;
import io.warpgauge.event.MemoryKind;
import io.warpgauge.event.PauseEvent;
import io.warpgauge.event.SynchronizationEvent;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;

/** What an event is called on a timeline. Copies and waits have Kineto's names, from which they are read back. */
public final class EventNames {
    private EventNames() {}

    public static String of(Table table, int row) {
        return switch (table.kind()) {
            case COPY ->
                "Memcpy"
                        + switch (table.constant(row, Column.DIRECTION, CopyDirection.UNKNOWN)) {
                            case HOST_TO_DEVICE -> " HtoD";
                            case DEVICE_TO_HOST -> " DtoH";
                            case DEVICE_TO_DEVICE -> " DtoD";
                            case HOST_TO_HOST -> " HtoH";
                            case PEER_TO_PEER -> " PtoP";
                            case UNKNOWN -> "";
                        }
                        + " (" + memory(table, row, Column.SOURCE) + " -> " + memory(table, row, Column.MEMORY) + ")";
            case MEMSET -> "Memset (Device)";
            case GRAPH -> "Graph";
            case PAUSE -> table.is(row, Column.PAUSE, PauseEvent.Kind.SAFEPOINT) ? "Safepoint" : "GC pause";
            case SYNCHRONIZATION ->
                switch (table.constant(row, Column.WAIT, SynchronizationEvent.Kind.CONTEXT)) {
                    case EVENT -> "Event Sync";
                    case STREAM -> "Stream Sync";
                    case STREAM_WAIT -> "Stream Wait Event";
                    case CONTEXT -> "Context Sync";
                };
            default -> table.name(row);
        };
    }

    private static String memory(Table table, int row, Column column) {
        String words = Units.words(table.constant(row, column, MemoryKind.UNKNOWN));
        return Character.toUpperCase(words.charAt(0)) + words.substring(1);
    }
}
