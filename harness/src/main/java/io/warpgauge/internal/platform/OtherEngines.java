package io.warpgauge.internal.platform;

import io.warpgauge.internal.harness.Stated;
import java.lang.reflect.AnnotatedElement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.platform.commons.support.ReflectionSupport;

/** Knows what enforces the annotations under engines other than Jupiter's. The adapters depend on this module, so it goes by their names. */
final class OtherEngines {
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
            case "junit-vintage" ->
                hasRule(type, stated.asksForRecording())
                        ? ""
                        : "Add io.warpgauge:warpgauge-junit4, and to the class: @Rule public GpuRule gpu = new GpuRule();";
            case "testng" ->
                ReflectionSupport.tryToLoadClass("io.warpgauge.testng.GpuListener")
                                .toOptional()
                                .isPresent()
                        ? ""
                        : "Add io.warpgauge:warpgauge-testng.";
            default -> "Use GpuSuite in its place.";
        };
        if (!cure.isEmpty()) {
            throw new IllegalStateException(className + "." + methodName
                    + " has an annotation of Warpgauge's, which nothing enforces under the engine " + engine + ". "
                    + cure);
        }
    }

    /** The rule may also be a field that a chain of rules holds. A class rule can skip, but records nothing. */
    private static boolean hasRule(Class<?> type, boolean records) {
        Map<AnnotatedElement, String> members = new HashMap<>();
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            Arrays.stream(each.getDeclaredFields())
                    .forEach(field -> members.put(field, field.getType().getName()));
            Arrays.stream(each.getDeclaredMethods())
                    .forEach(
                            method -> members.put(method, method.getReturnType().getName()));
        }
        List<String> rules = members.entrySet().stream()
                .filter(member -> Arrays.stream(member.getKey().getAnnotations())
                        .map(each -> each.annotationType().getName())
                        .anyMatch(name ->
                                name.equals("org.junit.Rule") || (!records && name.equals("org.junit.ClassRule"))))
                .map(Map.Entry::getValue)
                .toList();
        String ours = "io.warpgauge.junit4.GpuRule";
        return rules.contains(ours)
                || (members.containsValue(ours)
                        && (rules.contains("org.junit.rules.RuleChain") || rules.contains("org.junit.rules.TestRule")));
    }
}
