package io.warpgauge.internal.spark;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.recording.PartStream;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.settings.Shortfall;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.internal.threads.Daemons;
import io.warpgauge.internal.threads.Scheduler;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.jspecify.annotations.Nullable;

/**
 * Records one executor, and takes no turn on its GPU. Spark calls it on each task's thread, and tells the driver that a task has
 * ended only afterwards, so a task's records always reach the driver before its result.
 */
public final class ExecutorSide implements ExecutorPlugin {
    private static final ThreadLocal<Attribution.Task> ON_THIS_THREAD = new ThreadLocal<>();
    private final Scheduler checkpoints = new Scheduler("warpgauge-spark");
    private @Nullable Attribution attribution;
    private @Nullable Collector collector;
    private @Nullable PartStream stream;

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // the step never throws, and shutdown ends it
    public void init(PluginContext context, Map<String, String> fromDriver) {
        Settings settings = SparkSettings.of(context.conf());
        String name = "executor " + context.executorID();
        String reason;
        try {
            Gpu gpu = Gpu.attach(settings, Detail.FULL);
            if (gpu.collector().isPresent()) {
                Attribution owners = attributionOf(context, name, "recording broke down");
                GpuMetrics metrics = new GpuMetrics(
                        context.metricRegistry(), gpu.collector().get().about().devices());
                PartStream started = PartStream.start(gpu, settings, name, (part, settled) -> {
                    metrics.add(part);
                    owners.accept(part, settled);
                });
                attribution = owners;
                collector = gpu.collector().get();
                stream = started;
                checkpoints.scheduleWithFixedDelay(
                        Daemons.surviving(
                                "Sending GPU records",
                                () -> started.edge(owners.isFull() ? Collector.Depth.FULL : Collector.Depth.FLUSH)),
                        1,
                        1,
                        TimeUnit.SECONDS);
                return;
            }
            reason = gpu.collector().reason();
        } catch (RuntimeException | LinkageError fault) {
            reason = String.valueOf(fault);
            Warnings.once("GPU work is not being recorded: " + reason);
        }
        Shortfall.of(settings, reason).throwIfItFails();
        attribution = attributionOf(context, name, reason);
    }

    private static Attribution attributionOf(PluginContext context, String name, String whyUnrecorded) {
        return new Attribution(
                name, ProfileData.unavailable(Origin.live(name, false, Map.of()), whyUnrecorded), report -> {
                    boolean interrupted = Thread.interrupted();
                    try {
                        context.ask(report.pack());
                    } catch (Exception e) {
                        throw new IllegalStateException(e);
                    } finally {
                        if (interrupted) {
                            Thread.currentThread().interrupt();
                        }
                    }
                });
    }

    @Override
    public void onTaskStart() {
        TaskContext context = TaskContext.get();
        Attribution.Task task = new Attribution.Task(
                new Stage(context.stageId(), context.stageAttemptNumber()),
                "stage " + context.stageId() + " task " + context.partitionId()
                        + (context.attemptNumber() == 0 ? "" : " attempt " + context.attemptNumber()),
                collector == null ? Row.ABSENT : collector.threadId());
        requireNonNull(attribution).begin(task);
        ON_THIS_THREAD.set(task);
    }

    @Override
    public void onTaskSucceeded() {
        endTask();
    }

    @Override
    public void onTaskFailed(TaskFailedReason reason) {
        endTask();
    }

    private void endTask() {
        Attribution.Task task = ON_THIS_THREAD.get();
        if (task != null) {
            ON_THIS_THREAD.remove();
            task.ended();
            PartStream recording = stream;
            if (recording != null) {
                Daemons.surviving("Waiting for the GPU", () -> recording.edge(Collector.Depth.FULL))
                        .run();
            }
            requireNonNull(attribution).end(task);
        }
    }

    @Override
    public void shutdown() {
        checkpoints.shutdown();
        if (stream != null) {
            requireNonNull(attribution).ending();
            Daemons.surviving("Ending the recording", stream::stop).run();
        }
    }
}
