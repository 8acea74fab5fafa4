package io.warpgauge.testng;

import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.testng.ITestNGMethod;
import org.testng.ITestResult;
import org.testng.internal.BaseTestMethod;

/**
 * Under {@code invocationTimeOut}, TestNG runs all of a test's invocations as one, and tells a listener of none. So a profiled
 * test's are run one by one instead, each with the time that the others have left.
 */
final class SharedTimeouts {
    private final Map<ITestNGMethod, Long> limitMillis = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Map<List<Object>, Long> spentMillis = new ConcurrentHashMap<>();

    void takeOver(ITestNGMethod method) {
        if (method.getInvocationTimeOut() > 0
                && method.getInvocationCount() > 1
                && method instanceof BaseTestMethod own) {
            limitMillis.put(method, method.getInvocationTimeOut());
            own.setInvocationTimeOut(0);
        }
    }

    private static List<Object> keyOf(ITestResult result) {
        return List.of(result.getMethod(), Arrays.deepToString(result.getParameters()));
    }

    void begin(ITestResult result) {
        Long limit = limitMillis.get(result.getMethod());
        if (limit != null) {
            result.getMethod().setTimeOut(Math.max(1, limit - spentMillis.getOrDefault(keyOf(result), 0L)));
            result.setAttribute(SharedTimeouts.class.getName(), System.nanoTime());
        }
    }

    void end(ITestResult result) {
        if (limitMillis.containsKey(result.getMethod())
                && result.removeAttribute(SharedTimeouts.class.getName()) instanceof Long start) {
            spentMillis.merge(keyOf(result), TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start), Long::sum);
        }
    }
}
