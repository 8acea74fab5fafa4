package io.warpgauge.internal.platform;

import io.warpgauge.internal.harness.RuledClasses;
import io.warpgauge.internal.harness.Stated;
import java.lang.reflect.AnnotatedElement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.platform.commons.support.ReflectionSupport;

/** Knows what enforces the annotations under engines other than Jupiter's. The adapters depend on this module, so it goes by their names. */
final class OtherEngines {
    private static final String ADD_THE_RULE =
            "Add io.warpgauge:warpgauge-junit4, and to the class: @Rule public GpuRule gpu = new GpuRule();";

    /** For each such test, whether it is to be recorded. */
    private static final Map<String, Boolean> LEFT_TO_RULES = new ConcurrentHashMap<>();

    private static final Queue<String> UNENFORCED = new ConcurrentLinkedQueue<>();

    private OtherEngines() {}

    static void requireEnforced(String engine, String className, String methodName) {
        Class<?> type = ReflectionSupport.tryToLoadClass(className).toOptional().orElse(null);
        if (type == null) {
            return;
        }
        Stated stated = new Stated(
                Arrays.stream(type.getMethods())
                        .filter(method -> method.getName().equals(methodName))
                        .flatMap(method -> Arrays.stream(method.getAnnotations()))
                        .toList(),
                List.of(type));
        if (!stated.asksForRecording() && !stated.requiresGpu()) {
            return;
        }
        String cure = switch (engine) {
            case "junit-vintage" -> mayHaveRule(type, stated.asksForRecording()) ? "" : ADD_THE_RULE;
            case "testng" ->
                isOnTheClassPath("io.warpgauge.testng.GpuListener") ? "" : "Add io.warpgauge:warpgauge-testng.";
            default -> "Use GpuSuite in its place.";
        };
        if (!cure.isEmpty()) {
            throw new IllegalStateException(unenforced(engine, className, methodName, cure));
        }
        if (engine.equals("junit-vintage")) {
            LEFT_TO_RULES.put(className + "." + methodName, stated.asksForRecording());
        }
    }

    /** What a rule holds shows only when it runs. A class rule can skip, but records nothing. */
    private static boolean mayHaveRule(Class<?> type, boolean records) {
        Map<AnnotatedElement, Class<?>> members = new HashMap<>();
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            Arrays.stream(each.getDeclaredFields()).forEach(field -> members.put(field, field.getType()));
            Arrays.stream(each.getDeclaredMethods()).forEach(method -> members.put(method, method.getReturnType()));
        }
        return isOnTheClassPath("io.warpgauge.junit4.GpuRule")
                && members.entrySet().stream()
                        .filter(member ->
                                !member.getValue().getName().matches("org\\.junit\\.rules\\.(?!RuleChain|TestRule).*"))
                        .flatMap(member -> Arrays.stream(member.getKey().getAnnotations()))
                        .map(each -> each.annotationType().getName())
                        .anyMatch(name ->
                                name.equals("org.junit.Rule") || (!records && name.equals("org.junit.ClassRule")));
    }

    private static boolean isOnTheClassPath(String name) {
        return ReflectionSupport.tryToLoadClass(name).toOptional().isPresent();
    }

    /** Notes a test that has passed, in case its rules had no {@code GpuRule} among them. */
    static void passed(String className, String methodName) {
        Boolean records = LEFT_TO_RULES.get(className + "." + methodName);
        if (records != null && !RuledClasses.has(className, records)) {
            UNENFORCED.add(unenforced("junit-vintage", className, methodName, ADD_THE_RULE));
        }
    }

    /** A listener can't fail a test, so this is thrown at the end. */
    static void requireAllWereEnforced() {
        String first = UNENFORCED.peek();
        UNENFORCED.clear();
        if (first != null) {
            throw new IllegalStateException(first);
        }
    }

    private static String unenforced(String engine, String className, String methodName, String cure) {
        return className + "." + methodName
                + " has an annotation of Warpgauge's, which nothing enforces under the engine " + engine + ". " + cure;
    }
}
