package io.warpgauge.testing;

import io.warpgauge.internal.settings.Api;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Backend;
import io.warpgauge.internal.spi.Collector;

/** Comes before the real back end where a module's tests name it as a service. */
public final class FakeBackend implements Backend {
    public static final FakeCollector COLLECTOR = new FakeCollector();

    @Override
    public Api api() {
        return Api.CUDA;
    }

    @Override
    public boolean seemsPresent() {
        return false;
    }

    @Override
    public DriverFacts checkDriver() {
        return new DriverFacts("none", COLLECTOR.about().devices());
    }

    @Override
    public void checkCounters(Collector attached) {}

    @Override
    public Collector attach(Settings settings, Detail detail) {
        return COLLECTOR;
    }
}
