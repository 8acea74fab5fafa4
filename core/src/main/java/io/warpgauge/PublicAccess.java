package io.warpgauge;

import io.warpgauge.internal.Access;
import io.warpgauge.internal.session.Recording;
import io.warpgauge.internal.session.UncheckedLog;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.ProfileData;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives the internal packages what this package keeps from users. */
final class PublicAccess extends Access {
    static {
        install(new PublicAccess());
    }

    @Override
    public GpuProfile profile(ProfileData data, @Nullable UncheckedLog log) {
        return new GpuProfile(data, log);
    }

    @Override
    public ProfileData data(GpuProfile profile) {
        return profile.data;
    }

    @Override
    public @Nullable UncheckedLog log(GpuProfile profile) {
        return profile.log;
    }

    @Override
    public GpuSession managedSession(Supplier<Recording> recording) {
        return new GpuSession(recording, null);
    }

    @Override
    public Measured<Occupancy> occupancy(DeviceFacts device, LaunchShape shape) {
        return GpuArchitecture.of(device).map(architecture -> Occupancy.of(architecture, shape));
    }

    @Override
    public GpuDevice device(DeviceFacts facts) {
        return new GpuDevice(facts);
    }

    @Override
    public DeviceFacts facts(GpuDevice device) {
        return device.facts;
    }

    @Override
    public CounterPlan plan(CounterRequest request) {
        return request.plan();
    }

    @Override
    public Set<String> names(KernelStats kernel) {
        return kernel.names();
    }
}
