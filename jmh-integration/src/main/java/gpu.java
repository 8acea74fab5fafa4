import io.warpgauge.internal.Internal;
import io.warpgauge.internal.jmh.GpuProfiler;
import java.io.File;
import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.ExternalProfiler;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;

/**
 * JMH takes a profiler's class name, so this name in the default package is what makes {@code -prof gpu} work. Only the
 * name is API. JMH also loads it to look for other profilers, so it is compiled for Java 8, unlike the class behind it.
 */
@Internal
@NullMarked
@SuppressWarnings("DefaultPackage")
public final class gpu implements InternalProfiler, ExternalProfiler {
    private static final int JDK_17_CLASS_VERSION = 61;

    private final @Nullable GpuProfiler profiler;

    /** For JMH's search of the profilers, which must not fail on an older JDK. */
    public gpu() throws ProfilerException {
        profiler = isJdkTooOld() ? null : new GpuProfiler("");
    }

    public gpu(String options) throws ProfilerException {
        if (isJdkTooOld()) {
            throw new ProfilerException(
                    "Warpgauge needs JDK 17 or later, but JMH runs on " + System.getProperty("java.version") + ".");
        }
        profiler = new GpuProfiler(options);
    }

    private static boolean isJdkTooOld() {
        return Double.parseDouble(System.getProperty("java.class.version")) < JDK_17_CLASS_VERSION;
    }

    private GpuProfiler profiler() {
        return Objects.requireNonNull(profiler);
    }

    @Override
    public String getDescription() {
        return profiler().getDescription();
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams params) {
        profiler().beforeIteration(benchmark, params);
    }

    @Override
    public Collection<? extends Result<?>> afterIteration(
            BenchmarkParams benchmark, IterationParams params, IterationResult result) {
        return profiler().afterIteration(benchmark, params, result);
    }

    @Override
    public Collection<String> addJVMInvokeOptions(BenchmarkParams params) {
        return profiler().addJVMInvokeOptions(params);
    }

    @Override
    public Collection<String> addJVMOptions(BenchmarkParams params) {
        return profiler().addJVMOptions(params);
    }

    @Override
    public void beforeTrial(BenchmarkParams params) {
        profiler().beforeTrial(params);
    }

    @Override
    public Collection<? extends Result<?>> afterTrial(BenchmarkResult result, long pid, File stdOut, File stdErr) {
        return profiler().afterTrial(result, pid, stdOut, stdErr);
    }

    @Override
    public boolean allowPrintOut() {
        return profiler().allowPrintOut();
    }

    @Override
    public boolean allowPrintErr() {
        return profiler().allowPrintErr();
    }
}
