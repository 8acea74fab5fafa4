package io.warpgauge.internal.spark;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.io.FileErrors;
import io.warpgauge.internal.recording.JoinedParts;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.internal.threads.Daemons;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.scheduler.StageInfo;

/** Follows the running stages: it files their reports, and notes each way in which one's work may be missing or counted twice. */
final class Stages extends SparkListener {
    private static final Duration LONGEST_SAVE = Duration.ofMinutes(10);

    private static final class Running {
        final long spool;
        final Set<Loss> losses = new LinkedHashSet<>();
        int reportedTasks;

        Running(long spool) {
            this.spool = spool;
        }
    }

    private final StageFiles files;
    private final ExecutorService saver =
            Executors.newSingleThreadExecutor(task -> Daemons.thread("warpgauge-stages", task));
    private final Map<Stage, Running> running = new HashMap<>();
    private final Set<Stage> submitted = new HashSet<>();
    private final Map<Integer, Integer> jobOfStage = new HashMap<>();
    private final List<JoinedParts> measurements = new ArrayList<>();
    private final Map<Long, Stage> unended = new HashMap<>();
    private long spools;

    Stages(StageFiles files) {
        this.files = files;
    }

    private Running of(Stage stage) {
        return running.computeIfAbsent(stage, unused -> new Running(spools++));
    }

    synchronized void add(Report report, byte[] packed) {
        measurements.forEach(each -> each.add(report.executor(), report.part()));
        Running stage = of(report.stage());
        stage.reportedTasks += report.endsTask() ? 1 : 0;
        try {
            files.append(stage.spool, packed);
        } catch (IOException e) {
            stage.losses.add(Loss.unknown("the driver could not keep them on its disk"));
            Warnings.once("GPU records can't be saved: " + FileErrors.describe(e)
                    + ". Set spark.warpgauge.outputDir to a folder that can be written.");
        }
    }

    private void lose(Stage stage, String cause) {
        if (of(stage).losses.add(Loss.unknown(cause))) {
            measurements.forEach(each -> each.lose(Loss.unknown(cause)));
        }
    }

    @Override
    public synchronized void onJobStart(SparkListenerJobStart job) {
        // This is stageInfos(), whose return type differs between Scala 2.12 and 2.13, and so can't be linked to.
        scala.collection.Iterator<?> stages = ((scala.collection.Iterable<?>) job.productElement(2)).iterator();
        while (stages.hasNext()) {
            jobOfStage.put(((StageInfo) stages.next()).stageId(), job.jobId());
        }
    }

    @Override
    public synchronized void onJobEnd(SparkListenerJobEnd job) {
        jobOfStage.values().removeIf(id -> id == job.jobId());
    }

    @Override
    public synchronized void onStageSubmitted(SparkListenerStageSubmitted event) {
        submitted.add(new Stage(event.stageInfo().stageId(), event.stageInfo().attemptNumber()));
    }

    @Override
    public synchronized void onTaskStart(SparkListenerTaskStart event) {
        Stage stage = new Stage(event.stageId(), event.stageAttemptId());
        unended.put(event.taskInfo().taskId(), stage);
        if (event.taskInfo().speculative() && submitted.contains(stage)) {
            lose(
                    stage,
                    "a task of " + stage.label()
                            + " ran twice under spark.speculation, so its work may be counted twice");
        }
    }

    @Override
    public synchronized void onTaskEnd(SparkListenerTaskEnd event) {
        Stage stage = new Stage(event.stageId(), event.stageAttemptId());
        unended.remove(event.taskInfo().taskId());
        if (event.reason() instanceof TaskFailedReason failure && submitted.contains(stage)) {
            String executor = "executor " + event.taskInfo().executorId();
            lose(
                    stage,
                    failure instanceof org.apache.spark.ExecutorLostFailure
                            ? executor + " was lost during " + stage.label()
                            : "a task of " + stage.label() + " failed, was killed or ran again on " + executor
                                    + ", so its work may be counted twice");
        }
    }

    @Override
    public synchronized void onStageCompleted(SparkListenerStageCompleted event) {
        StageInfo info = event.stageInfo();
        Stage stage = new Stage(info.stageId(), info.attemptNumber());
        if (of(stage).reportedTasks < info.numTasks()) {
            lose(
                    stage,
                    "only " + of(stage).reportedTasks + " of the " + info.numTasks() + " tasks of " + stage.label()
                            + " reported");
        }
        if (stage.attempt() > 0) {
            lose(stage, "stage " + stage.id() + " was run again, in part or whole");
        }
        save(stage);
    }

    private void save(Stage stage) {
        Running ended = requireNonNull(running.remove(stage));
        Integer job = jobOfStage.get(stage.id());
        String name = submitted.remove(stage)
                ? (job == null ? "" : "job " + job + " ") + stage.label()
                : stage.label() + (stage.equals(Stage.NONE) ? "" : " late");
        saver.execute(Daemons.surviving("Saving a stage's GPU profile", () -> {
            try {
                files.save(ended.spool, name, List.copyOf(ended.losses));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
    }

    synchronized void beginMeasuring(JoinedParts measurement) {
        unended.values().stream()
                .distinct()
                .filter(stage -> !submitted.contains(stage))
                .forEach(stage -> measurement.lose(
                        Loss.unknown("a task of the earlier " + stage.label() + " was still running")));
        measurements.add(measurement);
    }

    synchronized void endMeasuring(JoinedParts measurement) {
        measurements.remove(measurement);
        submitted.forEach(stage -> measurement.lose(Loss.unknown(stage.label() + " was still running")));
    }

    void close() {
        synchronized (this) {
            submitted.forEach(stage -> lose(stage, "the application ended during " + stage.label()));
            List.copyOf(running.keySet()).forEach(this::save);
        }
        try {
            Daemons.await(
                    saver.submit(() -> {
                        files.close();
                        return true;
                    }),
                    LONGEST_SAVE);
        } catch (ExecutionException | TimeoutException e) {
            Warnings.once("The GPU report was not written: " + e);
        } finally {
            saver.shutdown();
        }
    }
}
