import io.warpgauge.internal.Internal;
import io.warpgauge.internal.jmh.GpuProfiler;
import org.jspecify.annotations.NullMarked;
import org.openjdk.jmh.profile.ProfilerException;

/** JMH takes a profiler's class name, so this name in the default package is what makes {@code -prof gpu} work. Only the name is API. */
@Internal
@NullMarked
@SuppressWarnings("DefaultPackage")
public final class gpu extends GpuProfiler {
    /** For JMH's list of profilers. */
    public gpu() throws ProfilerException {
        this("");
    }

    public gpu(String options) throws ProfilerException {
        super(options);
    }
}
