package io.warpgauge.internal.figures;

import io.warpgauge.internal.store.CallKind;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Classes the functions of CUDA, and of the APIs that spell theirs like it, for the sources that give only a call's name. */
public final class CudaCalls {
    /** Its repeats are bounded, since a name can come from a file and have any length. */
    private static final Pattern KERNEL_LAUNCH =
            Pattern.compile("(cu|hip)\\w{0,40}Launch\\w{0,40}Kernel\\w{0,40}|(ur|pi)EnqueueKernelLaunch\\w{0,40}");

    private static final Pattern WAIT = Pattern.compile("(?:cu|cuda|hip)(Ctx|Device|Thread|Stream|Event)Synchronize");
    private static final int MOST_REMEMBERED = 4096;
    private static final int LONGEST_REMEMBERED = 100;
    private static final Map<String, CallKind> KNOWN = new ConcurrentHashMap<>();

    private CudaCalls() {}

    /** Gives a row of an API call its name, which has no version suffix, and the kind that follows from that. */
    public static Row named(Row call, String name) {
        return call.name(name).set(Column.CALL, kindOf(name));
    }

    public static CallKind kindOf(String name) {
        CallKind kind = KNOWN.get(name);
        if (kind == null) {
            kind = classify(name);
            if (KNOWN.size() < MOST_REMEMBERED && name.length() <= LONGEST_REMEMBERED) {
                KNOWN.put(name, kind);
            }
        }
        return kind;
    }

    private static CallKind classify(String name) {
        // ROCm's hipMemcpyWithStream takes a stream, and still blocks.
        boolean queued = name.contains("Async");
        if (KERNEL_LAUNCH.matcher(name).matches()) {
            return CallKind.LAUNCH;
        } else if (name.endsWith("GraphLaunch")) {
            return CallKind.GRAPH_LAUNCH;
        } else if (name.contains("Graph")) {
            // Adding a copy or an allocation to a graph does neither.
            return CallKind.OTHER;
        } else if (name.contains("Memcpy")) {
            return queued ? CallKind.ASYNC_COPY : CallKind.BLOCKING_COPY;
        } else if (name.contains("Memset")) {
            return queued ? CallKind.QUEUED_FILL : CallKind.BLOCKING_FILL;
        } else if (name.endsWith("Synchronize")) {
            return waitOf(name);
        } else if (name.contains("Malloc") || name.startsWith("cuMemAlloc") || name.endsWith("HostAlloc")) {
            return queued ? CallKind.POOL_ALLOCATE : CallKind.ALLOCATE;
        } else if (name.endsWith("Free") || name.endsWith("FreeHost")) {
            return CallKind.BLOCKING_FREE;
        } else if (name.endsWith("FreeAsync")) {
            return CallKind.POOL_FREE;
        }
        return name.endsWith("Query") ? CallKind.QUERY : CallKind.OTHER;
    }

    private static CallKind waitOf(String name) {
        Matcher wait = WAIT.matcher(name);
        if (!wait.matches()) {
            return CallKind.WAIT;
        }
        return switch (wait.group(1)) {
            case "Stream" -> CallKind.WAIT_FOR_STREAM;
            case "Event" -> CallKind.WAIT_FOR_EVENT;
            default -> CallKind.WAIT_FOR_DEVICE;
        };
    }
}
