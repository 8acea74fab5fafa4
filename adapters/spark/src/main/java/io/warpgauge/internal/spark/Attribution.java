package io.warpgauge.internal.spark;

import io.warpgauge.internal.recording.PartStream;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Warnings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Puts each event of one executor down to a stage and a task. A call belongs to the task on whose thread it was made, and
 * work to the call that caused it. Another thread's call belongs to the one task, or else the one stage, that was running.
 */
final class Attribution implements PartStream.Receiver {
    private static final int MOST_REMEMBERED = 200_000;

    /** A task, from its start until its last report. */
    static final class Task {
        private final Stage stage;
        private final String name;
        private final long thread;
        private final long startNanos = System.nanoTime();
        private final Map<Long, Row> helpers = new HashMap<>();
        private volatile long endNanos = Long.MAX_VALUE;

        Task(Stage stage, String name, long thread) {
            this.stage = stage;
            this.name = name;
            this.thread = thread;
        }

        /** Says that its own code has ended. The GPU is waited for next. */
        void ended() {
            endNanos = System.nanoTime();
        }
    }

    private record Orphan(Row row, long sinceNanos) {}

    private final String executor;
    private final Consumer<Report> reports;
    private final List<Task> tasks = new ArrayList<>();
    private final Map<Stage, RowStore> outgoing = new LinkedHashMap<>();
    private final Map<Stage, Set<Loss>> losses = new HashMap<>();

    /** A call's work has all come by the second wait for the GPU after its own record, so two generations are enough. */
    private Map<Long, Stage> calls = new HashMap<>();

    private Map<Long, Stage> olderCalls = new HashMap<>();

    /** Events whose call has yet to come. */
    private List<Orphan> orphans = new ArrayList<>();

    private ProfileData template;
    private boolean workedOutsideStages;
    private boolean ending;

    Attribution(String executor, ProfileData nothing, Consumer<Report> reports) {
        this.executor = executor;
        this.reports = reports;
        template = nothing;
    }

    synchronized void begin(Task task) {
        tasks.add(task);
    }

    /**
     * Says that the executor is stopping. Its JVM is often already exiting, which counts as a loss. That alone must not make a
     * profile of work outside stages, where there was none.
     */
    synchronized void ending() {
        ending = true;
    }

    /** Returns whether the GPU must be waited for, so that calls can be forgotten. */
    synchronized boolean isFull() {
        return calls.size() > MOST_REMEMBERED;
    }

    @Override
    public synchronized void accept(ProfileData part, boolean settled) {
        template = part.withEvents(Intervals.EMPTY, Map.of(), List.of());
        Table made = part.table(RowKind.API_CALL);
        Row row = new Row();
        for (int i = 0; i < made.size(); i++) {
            Stage stage = ownerOf(made.load(i, row));
            calls.put(row.get(Column.CORRELATION), stage);
            give(stage, row);
        }
        List<Orphan> waiting = orphans;
        orphans = new ArrayList<>();
        // A call that is still under way was made by a task that was running when its work came.
        long oldestTask =
                tasks.stream().mapToLong(task -> task.startNanos).min().orElse(Long.MAX_VALUE);
        waiting.forEach(orphan -> place(
                orphan.row(),
                orphan.sinceNanos(),
                (settled && orphan.sinceNanos() < oldestTask) || waiting.size() > MOST_REMEMBERED));
        for (Table table : part.tables().values()) {
            for (int i = 0; table.kind() != RowKind.API_CALL && i < table.size(); i++) {
                place(table.load(i, row), System.nanoTime(), false);
            }
        }
        part.losses().forEach(this::loseForAll);
        if (settled) {
            olderCalls = calls;
            calls = new HashMap<>();
        }
        List.copyOf(outgoing.keySet()).forEach(stage -> send(stage, false, Intervals.EMPTY));
    }

    private void place(Row row, long sinceNanos, boolean lastChance) {
        if (!row.has(Column.CORRELATION)) {
            // Sensors, pauses and ranges are no work, so each stage that is running may have them.
            if (row.kind().isDeviceWork()) {
                give(ownerOf(row), row);
            } else {
                tasks.stream()
                        .filter(task -> !row.has(Column.THREAD) || task.thread == row.get(Column.THREAD))
                        .map(task -> task.stage)
                        .distinct()
                        .forEach(stage -> give(stage, row));
            }
            return;
        }
        Stage stage = calls.getOrDefault(row.get(Column.CORRELATION), olderCalls.get(row.get(Column.CORRELATION)));
        if (stage != null) {
            give(stage, row);
        } else if (lastChance || !template.has(Capability.API_CALLS)) {
            give(ownerOf(row), row);
        } else {
            orphans.add(new Orphan(row.copy(), sinceNanos));
        }
    }

    private Stage ownerOf(Row row) {
        boolean isCall = row.kind() == RowKind.API_CALL && row.isTimed();
        long nanos = isCall ? row.get(Column.START) + row.nanos() / 2 : row.get(Column.START);
        for (Task task : tasks) {
            if (isCall && task.thread == row.get(Column.THREAD)) {
                return task.stage;
            }
        }
        // Work that a task has queued can start after the task's own code has ended.
        List<Task> running = tasks.stream()
                .filter(task ->
                        nanos == Row.ABSENT || (nanos >= task.startNanos && (!isCall || nanos <= task.endNanos)))
                .toList();
        if (isCall && running.size() == 1) {
            Task task = running.get(0);
            Row range = task.helpers.computeIfAbsent(row.get(Column.THREAD), thread -> rangeOf(task, thread));
            range.set(Column.END, Math.max(range.get(Column.END), row.get(Column.END)));
        }
        List<Stage> stages = running.stream().map(task -> task.stage).distinct().toList();
        if (stages.size() > 1) {
            stages.forEach(
                    stage -> lose(
                            stage,
                            Loss.unknown(
                                    "several stages shared an executor while it made GPU calls that are no task's own. That work is in the profile of what ran outside stages")));
        }
        return stages.size() == 1 ? stages.get(0) : Stage.NONE;
    }

    private static Row rangeOf(Task task, long thread) {
        return new Row()
                .reset(RowKind.RANGE)
                .name(task.name)
                .set(Column.THREAD, thread)
                .span(task.startNanos, task.startNanos);
    }

    private void give(Stage stage, Row row) {
        workedOutsideStages |= stage.equals(Stage.NONE) && row.kind().isDeviceWork();
        RowStore rows = outgoing.computeIfAbsent(stage, unused -> new RowStore());
        rows.accept(row);
        if (rows.size() >= PartStream.MOST_ROWS) {
            send(stage, false, Intervals.EMPTY);
        }
    }

    private void loseForAll(Loss loss) {
        tasks.forEach(task -> lose(task.stage, loss));
        if (tasks.isEmpty() && (!ending || workedOutsideStages)) {
            lose(Stage.NONE, loss);
        }
    }

    private void lose(Stage stage, Loss loss) {
        losses.computeIfAbsent(stage, unused -> new LinkedHashSet<>()).add(loss);
        outgoing.computeIfAbsent(stage, unused -> new RowStore());
    }

    /** Sends a task's last report. The GPU must have been waited for since it ended. */
    synchronized void end(Task task) {
        if (tasks.size() == 1) {
            orphans.forEach(orphan -> give(ownerOf(orphan.row()), orphan.row()));
            orphans.clear();
        }
        give(task.stage, rangeOf(task, task.thread).set(Column.END, task.endNanos));
        task.helpers.values().forEach(range -> give(task.stage, range));
        tasks.remove(task);
        send(task.stage, true, Intervals.of(task.startNanos, task.endNanos));
        List.copyOf(outgoing.keySet()).forEach(stage -> send(stage, false, Intervals.EMPTY));
    }

    /** If the driver doesn't get a report, the stage's next says so. If that was a task's last, the driver counts one too few. */
    private void send(Stage stage, boolean endsTask, Intervals window) {
        RowStore rows = Objects.requireNonNullElseGet(outgoing.remove(stage), RowStore::new);
        List<Loss> lost = List.copyOf(Objects.requireNonNullElse(losses.remove(stage), Set.of()));
        try {
            reports.accept(new Report(executor, stage, endsTask, template.withEvents(window, rows.take(), lost)));
        } catch (RuntimeException e) {
            Warnings.once("The driver did not get some GPU records: " + e);
            if (!endsTask) {
                losses.computeIfAbsent(stage, unused -> new LinkedHashSet<>())
                        .add(Loss.unknown(executor + " could not send some to the driver"));
            }
        }
    }
}
