package io.warpgauge.internal.junit;

import io.warpgauge.GpuSession;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.recording.GpuTurn;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.junit.GpuBudget;
import io.warpgauge.junit.GpuProfiled;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Behind {@link GpuProfiled}. JUnit also finds it by auto-detection, for {@code warpgauge.profileAll}. */
public final class GpuExtension
        implements BeforeAllCallback,
                BeforeEachCallback,
                InvocationInterceptor,
                AfterTestExecutionCallback,
                AfterEachCallback,
                ParameterResolver {

    /** A profiled test method, in its context's store. */
    private record Active(ProfiledTest test, SessionSlot slot, GpuTurn turn, boolean isFactory) {}

    /** Attaches before the class's fixtures run, since a library looks for NVTX's listener only on its first use. */
    @Override
    public void beforeAll(ExtensionContext context) {
        if (isProfiled(context)) {
            TestRun.of(context).gpu();
        }
    }

    /** Waits for the GPU here, where no timeout is running yet, and holds it through the fixtures. */
    @Override
    public void beforeEach(ExtensionContext context) {
        if (!isProfiled(context)) {
            return;
        }
        TestRun run = TestRun.of(context);
        boolean isFactory = AnnotationSupport.isAnnotated(context.getRequiredTestMethod(), TestFactory.class);
        Budget budget = budget(context);
        Optional<BaselineRule> baseline = baseline(context);
        TestName name = TestName.of(context);
        Gpu gpu = run.gpu();
        gpu.failIfRequiredAndMissing(run.settings);
        ProfiledTest test = new ProfiledTest(
                run, name, isFactory ? new Budget(List.of()) : budget, baseline.filter(rule -> !isFactory));
        store(context)
                .put(
                        Active.class,
                        new Active(
                                test, new SessionSlot(), GpuTurn.take(gpu, run.settings, name.display()), isFactory));
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        record(invocation, context);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        record(invocation, context);
    }

    @Override
    public <T> T interceptTestFactoryMethod(
            Invocation<T> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        return record(invocation, context);
    }

    private static <T> T record(Invocation<T> invocation, ExtensionContext context) throws Throwable {
        Active active = active(context);
        return active == null ? invocation.proceed() : active.test().record(invocation, active.slot()::fill);
    }

    /** A dynamic test gets no callbacks, so its whole life is here. */
    @Override
    public void interceptDynamicTest(
            Invocation<Void> invocation, DynamicTestInvocationContext call, ExtensionContext context) throws Throwable {
        Active factory = active(context);
        if (factory == null) {
            invocation.proceed();
            return;
        }
        ProfiledTest test =
                new ProfiledTest(TestRun.of(context), TestName.of(context), budget(context), baseline(context));
        try {
            runDynamic(test, invocation, factory.slot(), !isAnnotated(context));
        } catch (Throwable outcome) {
            test.settle(outcome);
            throw outcome;
        }
        test.settle(null);
    }

    private static void runDynamic(
            ProfiledTest test, Invocation<Void> invocation, SessionSlot slot, boolean quietIfIdle) throws Throwable {
        try {
            test.record(invocation, slot::fill);
        } catch (Throwable ownFailure) {
            test.finish(ownFailure, quietIfIdle);
            throw ownFailure;
        }
        test.finish(null, quietIfIdle);
    }

    @Override
    public void afterTestExecution(ExtensionContext context) {
        Active active = active(context);
        if (active != null) {
            active.test()
                    .finish(context.getExecutionException().orElse(null), active.isFactory() || !isAnnotated(context));
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        Active active = store(context).remove(Active.class, Active.class);
        if (active != null) {
            active.turn().release();
            active.test().settle(context.getExecutionException().orElse(null));
        }
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == GpuSession.class;
    }

    @Override
    public GpuSession resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Active active = active(context);
        if (active == null) {
            throw new ParameterResolutionException(
                    "A GpuSession belongs to one @GpuProfiled test. Take it as a parameter of that test's method, not of "
                            + parameter.getDeclaringExecutable().getName() + ".");
        }
        return active.slot().session();
    }

    private static boolean isProfiled(ExtensionContext context) {
        return isAnnotated(context) || TestRun.of(context).settings.is(Setting.PROFILE_ALL);
    }

    private static boolean isAnnotated(ExtensionContext context) {
        return !Annotated.around(context, GpuProfiled.class).isEmpty();
    }

    private static Budget budget(ExtensionContext context) {
        return new Budget(Annotated.around(context, GpuBudget.class));
    }

    private static Optional<BaselineRule> baseline(ExtensionContext context) {
        return Annotated.around(context, GpuBaseline.class).stream().findFirst().map(BaselineRule::new);
    }

    private static @Nullable Active active(ExtensionContext context) {
        return store(context).get(Active.class, Active.class);
    }

    private static ExtensionContext.Store store(ExtensionContext context) {
        return context.getStore(TestRun.NAMESPACE);
    }
}
