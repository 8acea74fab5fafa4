package io.warpgauge.internal.junit;

import io.warpgauge.internal.harness.Framework;
import io.warpgauge.internal.harness.TestRun;
import io.warpgauge.internal.settings.Settings;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.opentest4j.TestAbortedException;

/** Keeps one {@link TestRun} in the root context, which closes it when the engine ends. */
@SuppressWarnings("deprecation") // JUnit before 5.13 closes only a CloseableResource
final class JupiterRun implements Framework, ExtensionContext.Store.CloseableResource, AutoCloseable {
    static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(JupiterRun.class);

    private final TestRun run;

    private JupiterRun(ExtensionContext context) {
        run = new TestRun(Settings.lookUp(context::getConfigurationParameter), this);
    }

    static TestRun of(ExtensionContext context) {
        return context.getRoot()
                .getStore(NAMESPACE)
                .getOrComputeIfAbsent(JupiterRun.class, key -> new JupiterRun(context), JupiterRun.class)
                .run;
    }

    @Override
    public RuntimeException skip(String reason) {
        return new TestAbortedException(reason);
    }

    /** Jupiter also honours JUnit 4's assumptions, whose class may be absent. */
    @Override
    public boolean isSkip(Throwable thrown) {
        return thrown instanceof TestAbortedException
                || thrown.getClass().getName().endsWith(".AssumptionViolatedException");
    }

    @Override
    public void close() {
        run.close();
    }
}
