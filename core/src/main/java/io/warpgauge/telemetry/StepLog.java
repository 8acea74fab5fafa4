package io.warpgauge.telemetry;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** A tracker's latest steps. */
final class StepLog {
    static final int CAPACITY = 50_000;

    private final Deque<GpuStep> steps = new ArrayDeque<>();
    private long count;

    synchronized GpuStep open(String name, Supplier<Instant> clock) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A step needs a name");
        }
        if (steps.size() == CAPACITY) {
            steps.removeFirst();
        }
        GpuStep step = new GpuStep(name, count++, clock);
        steps.addLast(step);
        return step;
    }

    synchronized List<GpuStep> all() {
        return List.copyOf(steps);
    }

    /**
     * Returns each run of steps of one name whose throughput is low.
     *
     * @param limit gives, from the sorted throughputs of a name's steps, the one below which a step is slow
     */
    List<List<GpuStep>> slowRuns(ToDoubleFunction<double[]> limit) {
        List<List<GpuStep>> runs = new ArrayList<>();
        for (List<GpuStep> named : all().stream()
                .filter(step -> step.throughputPerSecond().isPresent())
                .collect(Collectors.groupingBy(GpuStep::name))
                .values()) {
            double slow = limit.applyAsDouble(named.stream()
                    .mapToDouble(step -> step.throughputPerSecond().get())
                    .sorted()
                    .toArray());
            boolean inRun = false;
            for (GpuStep step : named) {
                boolean isSlow = step.throughputPerSecond().get() < slow;
                if (isSlow && !inRun) {
                    runs.add(new ArrayList<>());
                }
                if (isSlow) {
                    runs.get(runs.size() - 1).add(step);
                }
                inRun = isSlow;
            }
        }
        runs.sort(Comparator.comparingLong(run -> run.get(0).number()));
        return runs;
    }
}
