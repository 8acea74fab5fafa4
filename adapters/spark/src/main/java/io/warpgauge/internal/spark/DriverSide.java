package io.warpgauge.internal.spark;

import static java.util.Objects.requireNonNull;

import io.warpgauge.GpuWork;
import io.warpgauge.internal.format.Spool;
import io.warpgauge.internal.recording.JoinedParts;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.settings.Shortfall;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.jspecify.annotations.Nullable;

/** Takes the executors' reports. It needs no GPU. */
public final class DriverSide implements DriverPlugin {
    private static final long LONGEST_WAIT_MILLIS = 120_000;

    /** Spark allows one context in a JVM. */
    private static final AtomicReference<@Nullable DriverSide> CURRENT = new AtomicReference<>();

    private record Started(SparkContext spark, Settings settings, Stages stages, GpuMetrics metrics) {}

    private volatile @Nullable Started started;

    public static DriverSide current() {
        DriverSide driver = CURRENT.get();
        if (driver == null) {
            throw new IllegalStateException(
                    "No running SparkContext has the plug-in. Set spark.plugins to io.warpgauge.spark.GpuPlugin.");
        }
        return driver;
    }

    @Override
    public Map<String, String> init(SparkContext spark, PluginContext context) {
        Settings settings = SparkSettings.of(context.conf());
        // A path would lose the second slash of a URL.
        String output = context.conf()
                .get(
                        "spark." + Setting.OUTPUT_DIR.key(),
                        settings.get(Setting.OUTPUT_DIR).toString());
        Stages stages = new Stages(new StageFiles(() -> Destination.of(
                output, spark.deployMode().equals("cluster"), spark.hadoopConfiguration(), nameOf(spark))));
        started = new Started(spark, settings, stages, new GpuMetrics(context.metricRegistry(), List.of()));
        if (settings.is(Setting.ENABLED)) {
            spark.addSparkListener(stages);
        }
        CURRENT.set(this);
        return Map.of();
    }

    private static String nameOf(SparkContext spark) {
        return spark.applicationId()
                + (spark.applicationAttemptId().isEmpty()
                        ? ""
                        : "_" + spark.applicationAttemptId().get());
    }

    @Override
    public Object receive(Object message) throws IOException {
        Started now = requireNonNull(started);
        if (now.settings().is(Setting.ENABLED)) {
            byte[] packed = (byte[]) message;
            Report report = Report.of(Spool.unpack(packed));
            now.metrics().add(report.part());
            now.stages().add(report, packed);
        }
        return true;
    }

    public <E extends Throwable> ProfileData measure(GpuWork<E> actions) throws E {
        Started now = requireNonNull(started);
        JoinedParts measurement = new JoinedParts();
        awaitEvents(now, measurement);
        now.stages().beginMeasuring(measurement);
        try {
            actions.run();
            awaitEvents(now, measurement);
        } finally {
            now.stages().endMeasuring(measurement);
        }
        return measurement.take(Origin.live("Spark actions", Shortfall.areFailures(now.settings()), Map.of()));
    }

    /** Listeners hear of a failed task some time after the action has returned. */
    private static void awaitEvents(Started now, JoinedParts measurement) {
        try {
            now.spark().listenerBus().waitUntilEmpty(LONGEST_WAIT_MILLIS);
        } catch (TimeoutException e) {
            measurement.lose(Loss.unknown("Spark's listeners were too far behind to tell whether a task failed"));
        }
    }

    @Override
    public void shutdown() {
        CURRENT.compareAndSet(this, null);
        Started now = requireNonNull(started);
        if (now.settings().is(Setting.ENABLED)) {
            now.stages().close();
        }
    }
}
