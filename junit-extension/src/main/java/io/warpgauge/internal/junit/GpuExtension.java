package io.warpgauge.internal.junit;

import io.warpgauge.GpuSession;
import io.warpgauge.internal.harness.ProfiledTest;
import io.warpgauge.internal.harness.Stated;
import io.warpgauge.internal.platform.JupiterAdapter;
import io.warpgauge.internal.platform.JupiterHook;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Maps the life of Jupiter's tests to the harness. */
public final class GpuExtension implements JupiterAdapter {
    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return JupiterRun.of(context)
                .reasonToSkip(TestNames.of(context))
                .map(ConditionEvaluationResult::disabled)
                .orElseGet(() -> ConditionEvaluationResult.enabled("There is a GPU to run the test on"));
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        if (isProfiled(context)) {
            JupiterRun.of(context).attach();
        }
    }

    /** Waits for the GPU here, where no timeout is running yet, and holds it through the fixtures. */
    @Override
    public void beforeEach(ExtensionContext context) {
        if (isProfiled(context)) {
            store(context)
                    .put(
                            ProfiledTest.class,
                            ProfiledTest.begin(
                                    JupiterRun.of(context), TestNames.of(context), Annotated.demandsOfMethod(context)));
        }
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        record(invocation, call, context);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        record(invocation, call, context);
    }

    @Override
    public <T> T interceptTestFactoryMethod(
            Invocation<T> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        return record(invocation, call, context);
    }

    private static <T> T record(
            Invocation<T> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        ProfiledTest test = running(context);
        if (test == null) {
            return invocation.proceed();
        }
        TestNames.tellCase(test, context, TestNames.argumentsOf(call));
        return test.record(invocation::proceed);
    }

    /** A dynamic test gets no callbacks, so its whole life is here. */
    @Override
    public void interceptDynamicTest(
            Invocation<Void> invocation, DynamicTestInvocationContext call, ExtensionContext context) throws Throwable {
        ProfiledTest factory = running(context);
        if (factory == null) {
            invocation.proceed();
        } else {
            ProfiledTest test = factory.beginChild(TestNames.of(context), Annotated.demands(context));
            TestNames.tellCase(test, context, List.of());
            test.run(invocation::proceed);
        }
    }

    @Override
    public void afterTestExecution(ExtensionContext context) {
        ProfiledTest test = running(context);
        if (test != null) {
            test.judge(context.getExecutionException().orElse(null));
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        ProfiledTest test = running(context);
        if (test != null) {
            store(context).remove(ProfiledTest.class);
            store(context).put(LastWord.class, new LastWord(test, context));
            test.leaveTheGpu(context.getExecutionException().orElse(null));
        }
    }

    /** Jupiter closes it after every extension's callbacks, any of which may fail the test. */
    @SuppressWarnings("deprecation") // JUnit before 5.13 closes only a CloseableResource
    private record LastWord(ProfiledTest test, ExtensionContext context)
            implements ExtensionContext.Store.CloseableResource, AutoCloseable {
        @Override
        public void close() {
            try {
                test.settle(context.getExecutionException().orElse(null));
            } catch (RuntimeException unsaved) {
                // Jupiter would hide an exception's message behind "Failed to close extension context".
                throw new AssertionError(unsaved.getMessage(), unsaved);
            }
        }
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == GpuSession.class;
    }

    @Override
    public GpuSession resolveParameter(ParameterContext parameter, ExtensionContext context) {
        ProfiledTest test = running(context);
        if (test == null) {
            throw new ParameterResolutionException(
                    "A GpuSession belongs to one @GpuProfiled test. Take it as a parameter of that test's method, not of "
                            + parameter.getDeclaringExecutable().getName() + ".");
        }
        return test.session();
    }

    private static boolean isProfiled(ExtensionContext context) {
        return JupiterHook.isAnnotated(context)
                || Stated.recordsEveryTest(JupiterRun.of(context).settings());
    }

    private static @Nullable ProfiledTest running(ExtensionContext context) {
        return store(context).get(ProfiledTest.class, ProfiledTest.class);
    }

    private static ExtensionContext.Store store(ExtensionContext context) {
        return context.getStore(JupiterRun.NAMESPACE);
    }
}
