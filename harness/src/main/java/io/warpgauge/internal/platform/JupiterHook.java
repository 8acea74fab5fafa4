package io.warpgauge.internal.platform;

import io.warpgauge.junit.GpuLeakCheck;
import io.warpgauge.junit.GpuProfiled;
import java.lang.reflect.Method;
import java.util.Iterator;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;

/**
 * Hands Jupiter's callbacks to the adapter. Where there can be none, it fails the tests that have an annotation, and leaves the
 * rest alone. JUnit also finds it by auto-detection, for {@code warpgauge.profileAll}.
 */
public final class JupiterHook
        implements BeforeAllCallback,
                BeforeEachCallback,
                InvocationInterceptor,
                AfterTestExecutionCallback,
                AfterEachCallback,
                ParameterResolver {
    private final @Nullable JupiterAdapter adapter = Found.ADAPTER;

    private static final class Found {
        static final @Nullable JupiterAdapter ADAPTER = find();

        private static @Nullable JupiterAdapter find() {
            Iterator<JupiterAdapter> found = ServiceLoader.load(
                            JupiterAdapter.class, JupiterAdapter.class.getClassLoader())
                    .iterator();
            return !Requirements.unmetForJupiter().isPresent() && found.hasNext() ? found.next() : null;
        }
    }

    /** Returns the adapter, for a test that can't do without. */
    static JupiterAdapter required() {
        if (Found.ADAPTER == null) {
            ExtensionConfigurationException oneLine = new ExtensionConfigurationException(
                    Requirements.unmetForJupiter()
                            .orElse(
                                    "Under JUnit Jupiter, Warpgauge's annotations need io.warpgauge:warpgauge-junit. Add it to your build."));
            oneLine.setStackTrace(new StackTraceElement[0]);
            throw oneLine;
        }
        return Found.ADAPTER;
    }

    /** Returns whether an annotation asks for the test to be recorded. */
    public static boolean isAnnotated(ExtensionContext context) {
        return context.getElement()
                        .filter(element -> AnnotationSupport.isAnnotated(element, GpuProfiled.class)
                                || AnnotationSupport.isAnnotated(element, GpuLeakCheck.class))
                        .isPresent()
                || context.getParent().filter(JupiterHook::isAnnotated).isPresent();
    }

    @Override
    public void beforeAll(ExtensionContext context) throws Exception {
        if (adapter != null || isAnnotated(context)) {
            required().beforeAll(context);
        }
    }

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        if (adapter != null || isAnnotated(context)) {
            required().beforeEach(context);
        }
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        if (adapter == null) {
            invocation.proceed();
        } else {
            adapter.interceptTestMethod(invocation, call, context);
        }
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        if (adapter == null) {
            invocation.proceed();
        } else {
            adapter.interceptTestTemplateMethod(invocation, call, context);
        }
    }

    @Override
    public <T> T interceptTestFactoryMethod(
            Invocation<T> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        return adapter == null ? invocation.proceed() : adapter.interceptTestFactoryMethod(invocation, call, context);
    }

    @Override
    public void interceptDynamicTest(
            Invocation<Void> invocation, DynamicTestInvocationContext call, ExtensionContext context) throws Throwable {
        if (adapter == null) {
            invocation.proceed();
        } else {
            adapter.interceptDynamicTest(invocation, call, context);
        }
    }

    @Override
    public void afterTestExecution(ExtensionContext context) throws Exception {
        if (adapter != null) {
            adapter.afterTestExecution(context);
        }
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        if (adapter != null) {
            adapter.afterEach(context);
        }
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return adapter != null && adapter.supportsParameter(parameter, context);
    }

    @Override
    public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return required().resolveParameter(parameter, context);
    }
}
