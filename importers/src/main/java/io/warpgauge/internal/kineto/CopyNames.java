package io.warpgauge.internal.kineto;

import io.warpgauge.CopyDirection;
import io.warpgauge.event.MemoryKind;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.text.Units;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A trace says where a copy went only in its name, as in "Memcpy HtoD (Pageable -> Device)" or XPU's "Memcpy M2D". */
final class CopyNames {
    private static final Pattern NAME =
            Pattern.compile("\\b([HDAP])to([HDAP])\\b(?: \\(([\\w ]{1,20}) -> ([\\w ]{1,20})\\))?");
    /** M is ordinary host memory, H is pinned and S is shared, which may lie on either side. */
    private static final Pattern XPU_NAME = Pattern.compile("Memcpy ([MHD])2([MHD])\\b");

    private static final Map<String, MemoryKind> MEMORIES =
            Arrays.stream(MemoryKind.values()).collect(Collectors.toMap(Units::words, kind -> kind));

    private CopyNames() {}

    static Row describe(String name, Row copy) {
        Matcher parts = NAME.matcher(name);
        if (!parts.find()) {
            Matcher xpu = XPU_NAME.matcher(name);
            return xpu.lookingAt()
                    ? copy.set(Column.DIRECTION, direction(xpuSide(xpu.group(1)), xpuSide(xpu.group(2))))
                            .set(Column.SOURCE, xpuMemory(xpu.group(1)))
                            .set(Column.MEMORY, xpuMemory(xpu.group(2)))
                    : copy.set(Column.DIRECTION, CopyDirection.UNKNOWN);
        }
        return copy.set(Column.DIRECTION, direction(parts.group(1), parts.group(2)))
                .set(Column.SOURCE, memory(parts.group(3)))
                .set(Column.MEMORY, memory(parts.group(4)));
    }

    private static String xpuSide(String letter) {
        return letter.equals("D") ? "D" : "H";
    }

    private static MemoryKind xpuMemory(String letter) {
        return switch (letter) {
            case "M" -> MemoryKind.PAGEABLE;
            case "H" -> MemoryKind.PINNED;
            default -> MemoryKind.DEVICE;
        };
    }

    private static CopyDirection direction(String from, String to) {
        if (from.equals("P") || to.equals("P")) {
            return CopyDirection.PEER_TO_PEER;
        }
        if (from.equals("H")) {
            return to.equals("H") ? CopyDirection.HOST_TO_HOST : CopyDirection.HOST_TO_DEVICE;
        }
        return to.equals("H") ? CopyDirection.DEVICE_TO_HOST : CopyDirection.DEVICE_TO_DEVICE;
    }

    private static MemoryKind memory(@Nullable String words) {
        return words == null
                ? MemoryKind.UNKNOWN
                : MEMORIES.getOrDefault(words.toLowerCase(Locale.ROOT), MemoryKind.UNKNOWN);
    }
}
