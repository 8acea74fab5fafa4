package io.warpgauge.internal.hardware.checks;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.KernelStats;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.Saxpy;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** The sample tests, through JUnit itself. */
public final class SampleTests implements TestExecutionListener {
    private static final String PACKAGE = "io.warpgauge.samples";

    private final Trial trial;
    private int finished;

    private SampleTests(Trial trial) {
        this.trial = trial;
    }

    public static void readme(Trial trial) throws IOException {
        run(
                trial,
                DiscoverySelectors.selectMethod(
                        PACKAGE + ".SaxpyTest", "staysWithinBudget", GpuSession.class.getName()));
        observeReadmeFigures(trial);
    }

    /** The example's limits are guesses, and it stops at the first that fails, so its figures are taken again. */
    private static void observeReadmeFigures(Trial trial) throws IOException {
        int n = 1 << 24;
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda();
                Saxpy saxpy = new Saxpy(cuda, n)) {
            saxpy.launch(1);
            GpuProfile profile = trial.keep("figures", gpu.measure(() -> saxpy.launch(100)));
            KernelStats kernel = profile.kernel("saxpy");
            trial.observe("saxpy's percentage of peak bandwidth: " + kernel.percentOfPeakBandwidth(12L * n));
            trial.observe("saxpy's median time in ns: " + kernel.medianTime().map(Duration::toNanos));
            trial.observe("idle percent: " + profile.idlePercent());
        }
    }

    public static void all(Trial trial) {
        run(trial, DiscoverySelectors.selectPackage(PACKAGE));
    }

    private static void run(Trial trial, DiscoverySelector tests) {
        SampleTests listener = new SampleTests(trial);
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(tests)
                                .build(),
                        listener);
        trial.expect(listener.finished > 0, listener.finished + " tests ran");
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        trial.expect(false, test.getDisplayName() + " was skipped: " + reason);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        String name = test.getUniqueId()
                .replaceAll(".*samples\\.(\\w+)](/\\[method:(\\w+).*)?", "$1 $3")
                .strip();
        Optional<Throwable> thrown = result.getThrowable();
        finished += test.isTest() ? 1 : 0;
        String reason = thrown.map(Throwable::getMessage).orElse("");
        // Counters are the host's to grant, and have a check of their own.
        if (result.getStatus() == TestExecutionResult.Status.ABORTED
                && (trial.host().simulated() || reason.contains("needs hardware counters"))) {
            trial.observe(name + ": " + reason);
        } else if (thrown.isPresent()) {
            trial.fail(name + ": " + thrown.get().getMessage(), thrown.get());
        } else if (test.isTest()) {
            trial.expect(true, name);
        }
    }
}
