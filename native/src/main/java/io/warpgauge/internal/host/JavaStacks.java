package io.warpgauge.internal.host;

import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.store.CallStack;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names the stacks that the C++ library has walked. Each stack and each frame is looked up once. */
final class JavaStacks {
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

    /** A hidden class, such as a lambda's, has a dot in its signature, and is left out. */
    private static final Pattern FRAME = Pattern.compile("L([^.;]+);;([^;]*);(\\d+);(.*)", Pattern.DOTALL);

    private static final long CUT = -100;
    private static final int DURING_GC = -101;

    record Known(String site, CallStack stack) {}

    private record Place(long method, int bytecodeIndex) {}

    private final List<String> skipped;
    private final Map<Long, Optional<Known>> stacks = new HashMap<>();
    private final Map<Place, String> frames = new HashMap<>();
    private final Map<CallStack, CallStack> shared = new HashMap<>();

    JavaStacks(Settings settings) {
        skipped = Stream.concat(BINDINGS.stream(), settings.get(Setting.CALL_SITES_SKIP).stream())
                .filter(prefix -> !prefix.isEmpty())
                .toList();
    }

    Optional<Known> of(long id) {
        return stacks.computeIfAbsent(id, this::lookUp);
    }

    private Optional<Known> lookUp(long id) {
        long[] numbers = Notes.framesOf(id);
        List<String> named = new ArrayList<>();
        for (int i = 0; i < Math.min(numbers.length, 2 * CallStack.MOST_FRAMES); i += 2) {
            named.add(frames.computeIfAbsent(new Place(numbers[i], (int) numbers[i + 1]), JavaStacks::describe));
        }
        // Of the two ways to walk a virtual thread, only one shows the frames that start it.
        named.removeIf(frame -> frame.isEmpty()
                || frame.startsWith("jdk.internal.vm.Continuation.")
                || frame.startsWith("java.lang.VirtualThread$")
                || frame.startsWith("java.lang.Thread.runWith("));
        Optional<String> site = named.stream()
                .filter(frame -> skipped.stream().noneMatch(frame::startsWith))
                .findFirst()
                .or(() -> named.stream()
                        .filter(frame -> !frame.startsWith("java.") && !frame.startsWith("jdk."))
                        .findFirst());
        CallStack stack =
                numbers.length > 2 * CallStack.MOST_FRAMES || (numbers.length > 0 && numbers[numbers.length - 1] == CUT)
                        ? new CallStack(null, CallStack.CUT)
                        : null;
        for (int i = named.size() - 1; i >= 0; i--) {
            stack = shared.computeIfAbsent(new CallStack(stack, named.get(i)), first -> first);
        }
        return site.isEmpty() || stack == null ? Optional.empty() : Optional.of(new Known(site.get(), stack));
    }

    /** A stack trace's form is one that IDEs link to its line. */
    private static String describe(Place place) {
        if (place.bytecodeIndex == DURING_GC) {
            return "[stack hidden by a garbage collection]";
        }
        String described = Notes.describeFrame(place.method, place.bytecodeIndex);
        Matcher frame = FRAME.matcher(described);
        if (!frame.matches()) {
            return described.isEmpty() && place.method != 0 && place.bytecodeIndex >= 0 ? "[unloaded class]" : "";
        }
        int line = Integer.parseInt(frame.group(3));
        return new StackTraceElement(
                        frame.group(1).replace('/', '.'),
                        frame.group(2),
                        frame.group(4).isEmpty() ? null : frame.group(4),
                        line > 0 ? line : -1)
                .toString();
    }
}
