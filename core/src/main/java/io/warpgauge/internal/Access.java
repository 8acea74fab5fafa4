package io.warpgauge.internal;

import static java.util.Objects.requireNonNull;

import io.warpgauge.CounterRequest;
import io.warpgauge.GpuDevice;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.KernelStats;
import io.warpgauge.LaunchShape;
import io.warpgauge.Measured;
import io.warpgauge.Occupancy;
import io.warpgauge.internal.session.Recording;
import io.warpgauge.internal.session.UncheckedLog;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.ProfileData;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Crosses between public types and their internal state, so that neither shows in a public signature. The public
 * package installs the one instance.
 */
public abstract class Access {
    private static volatile @Nullable Access instance;

    public static void install(Access access) {
        instance = access;
    }

    public static Access get() {
        if (instance == null) {
            initialize("io.warpgauge.PublicAccess");
        }
        return requireNonNull(instance);
    }

    static void initialize(String className) {
        try {
            Class.forName(className, true, Access.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(
                    "warpgauge-core lacks " + className + ". Don't minimise it when shading.", e);
        }
    }

    public abstract GpuProfile profile(ProfileData data, @Nullable UncheckedLog log);

    public abstract ProfileData data(GpuProfile profile);

    public abstract @Nullable UncheckedLog log(GpuProfile profile);

    /** Returns a session that uses whichever recording the supplier has at the time, and that users can't close. */
    public abstract GpuSession managedSession(Supplier<Recording> recording);

    public abstract Measured<Occupancy> occupancy(DeviceFacts device, LaunchShape shape);

    public abstract GpuDevice device(DeviceFacts facts);

    public abstract DeviceFacts facts(GpuDevice device);

    public abstract CounterPlan plan(CounterRequest request);

    /** Returns the whole names of the kernels that the statistics cover. */
    public abstract Set<String> names(KernelStats kernel);
}
