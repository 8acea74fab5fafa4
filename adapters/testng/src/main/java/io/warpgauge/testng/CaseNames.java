package io.warpgauge.testng;

import io.warpgauge.internal.gate.CaseKeys;
import io.warpgauge.internal.harness.Cases;
import io.warpgauge.internal.harness.TestName;
import io.warpgauge.internal.harness.TestRun;
import io.warpgauge.internal.settings.Setting;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.testng.ITestContext;
import org.testng.ITestNGMethod;
import org.testng.ITestResult;
import org.testng.internal.IParameterInfo;
import org.testng.internal.TestResult;

/** Names TestNG's tests by what is the same in every run. The order in which a factory's instances or parallel cases run isn't. */
final class CaseNames {
    /** A test's name, and its keys if it is one of several that may be described alike. */
    record Named(TestName name, Optional<CaseKeys> keys) {}

    private final Map<String, ITestResult> latest = new HashMap<>();
    private final Map<String, Integer> counts = new HashMap<>();

    @SuppressWarnings("deprecation") // what replaces getFactoryParameters is only in the latest TestNG
    synchronized Named of(ITestResult result, TestRun run) {
        Class<?> type = result.getInstance().getClass();
        List<Object> instances = instancesOf(result.getMethod());
        List<Object> arguments = Stream.concat(
                        Arrays.stream(result.getFactoryParameters()), Arrays.stream(result.getParameters()))
                .filter(each -> !(each instanceof ITestContext || each instanceof Method))
                .toList();
        Cases.Description given = Cases.Description.of(arguments, arguments.isEmpty() ? "" : arguments.toString());
        boolean isNameless = instances.size() > 1 && result.getFactoryParameters().length == 0;
        Cases.Description description = !isNameless
                ? given
                : Cases.Description.ofName(textOf(result.getInstance())).then(given);

        // Equal plain values are the same work, wherever they stand.
        String place = (instances.size() > 1 ? "[" + (indexOf(result.getInstance(), instances) + 1) + "] " : "")
                + (Cases.describe(arguments).isPresent() || !(result instanceof TestResult row)
                        ? ""
                        : "[" + (row.getParameterIndex() + 1) + "] ");
        String method = result.getMethod().getMethodName();
        String again = repetition(type.getName() + "." + member(method, place + description.text()), result);
        TestName described = TestName.ofMember(type, member(method, description.text()) + again);
        if (place.isEmpty() && description.earlier().equals(description.text())) {
            return new Named(described, Optional.empty());
        }

        // An earlier release counted alike cases as they came, so its baseline is only certain where it has no second.
        String earlier = member(method, given.earlier());
        boolean hasEarlier = (!description.isWhole() || !given.earlier().equals(given.text()))
                && !isNameless
                && !Files.exists(run.settings()
                        .get(Setting.BASELINE_DIR)
                        .resolve(TestName.ofMember(type, earlier + "-2").key()));
        TestName placed = TestName.ofMember(type, member(method, place + description.text()) + again);
        CaseKeys keys = run.among(new CaseKeys(
                described.key(),
                placed.key(),
                !description.isWhole(),
                hasEarlier
                        ? List.of(new CaseKeys.Earlier(
                                TestName.ofMember(type, earlier + again).key(), false))
                        : List.of(),
                ""));
        return new Named(keys.needsPlace() ? placed : described, Optional.of(keys));
    }

    private static String member(String method, String given) {
        return given.isBlank() ? method : method + "(" + given.strip() + ")";
    }

    private static String textOf(Object instance) {
        return instance.toString();
    }

    /** Returns them in the order in which their factory made them. */
    @SuppressWarnings("deprecation") // nothing else has that order
    private static List<Object> instancesOf(ITestNGMethod method) {
        return Arrays.stream(method.getTestClass().getInstances(false))
                .map(IParameterInfo::embeddedInstance)
                .toList();
    }

    @SuppressWarnings("ReferenceEquality") // instances may be equal
    private static int indexOf(Object instance, List<Object> instances) {
        return IntStream.range(0, instances.size())
                .filter(i -> instances.get(i) == instance)
                .findFirst()
                .orElse(0);
    }

    /** Tells apart runs that have one name. A retry takes the name of the run that failed, and so meets its baseline. */
    private String repetition(String name, ITestResult result) {
        ITestResult before = latest.put(name, result);
        int number = counts.merge(name, before != null && before.wasRetried() ? 0 : 1, Integer::sum);
        return number == 1 ? "" : "-" + number;
    }
}
