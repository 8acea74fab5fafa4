package io.warpgauge.analysis;

import io.warpgauge.internal.Internal;
import io.warpgauge.internal.figures.IdleSources;
import io.warpgauge.internal.figures.IdleWords;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.text.Units;
import io.warpgauge.replay.WorkEvent;
import java.time.Duration;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One device's idle time, by cause. The parts add up to it exactly.
 *
 * <p>The calls that block are synchronisations, frees, copies to or from the host that aren't {@code Async}, and {@code Async} copies of
 * pageable memory that are seen to wait. Such a call is also blamed for the idle time just after it, up to the time that it waited.
 * Suppose that a thread waits 10 ms for a kernel, and then needs 3 ms to prepare the next. Without the wait, it would have prepared it
 * while the kernel ran. So those 3 ms are {@code BLOCKING_CALL}, not {@code LATE_HOST}.
 *
 * <p>GC pauses come from JVMTI and are exact. Other safepoints are seen from 2 ms up, to about 2 ms, through the counters that {@code
 * jstat} reads; {@code -XX:-UsePerfData} and {@code -XX:+PerfDisableSharedMem} hide them.
 */
public final class IdleCauses {
    /**
     * One stretch in which the device was idle.
     *
     * @param nanos its length by cause
     * @param next the work that ended it, unless the window did
     * @hidden
     */
    @Internal
    public record LongGap(
            long startNanos,
            long endNanos,
            Map<IdleCause, Long> nanos,
            @Nullable WorkEvent next) {}

    private static final long SLOW_LAUNCH_NANOS = 1_000_000;

    private final int deviceId;
    private final List<Gap> gaps;
    private final ProfileData data;
    private final long windowNanos;
    private final Map<IdleCause, Long> nanos = new EnumMap<>(IdleCause.class);
    private final String pauses;

    IdleCauses(int deviceId, ProfileData data, List<Gap> gaps, String pauses) {
        this.data = data;
        this.gaps = gaps;
        this.deviceId = deviceId;
        windowNanos = data.window().totalNanos();
        this.pauses = pauses;
        gaps.forEach(gap -> gap.nanos().forEach((cause, part) -> nanos.merge(cause, part, Long::sum)));
    }

    /** Returns the id of the device whose idle time this explains. */
    public int deviceId() {
        return deviceId;
    }

    /** Returns the time in which the device had no kernel, copy or memset running. */
    public Duration idleTime() {
        return Duration.ofNanos(
                nanos.values().stream().mapToLong(Long::longValue).sum());
    }

    /**
     * Returns false if the recording can't show this cause, as a Kineto trace can't show JVM pauses. Its time is then under others.
     *
     * @hidden
     */
    @Internal
    public boolean isRecorded(IdleCause cause) {
        return data.has(IdleSources.of(cause));
    }

    /**
     * Returns the part of the idle time that has this cause. It is zero for a cause that
     * {@linkplain #isRecorded isn't recorded}.
     */
    public Duration time(IdleCause cause) {
        return Duration.ofNanos(nanos.getOrDefault(cause, 0L));
    }

    /** Returns the cause's share of the window. These are the points that add up to the idle percent. */
    public double percent(IdleCause cause) {
        return 100.0 * time(cause).toNanos() / windowNanos;
    }

    /** Returns, for example, "Idle 41% of the time: 29% in 3 GC pauses, 12% while host code ran between launches". */
    @Override
    public String toString() {
        StringBuilder text =
                new StringBuilder("Idle " + Units.share(100.0 * idleTime().toNanos() / windowNanos) + "% of the time");
        List<IdleCause> causes = nanos.keySet().stream()
                .filter(cause -> percent(cause) >= 0.05)
                .sorted(Comparator.comparing(this::time).reversed())
                .toList();
        for (IdleCause cause : causes) {
            boolean first = cause == causes.get(0);
            text.append(first ? ": " : ", ")
                    .append(Units.share(percent(cause)))
                    .append("% ")
                    .append(wordsForAllGaps(cause));
        }
        return text.toString();
    }

    /**
     * Returns the longest gaps, the longest first.
     *
     * @hidden
     */
    @Internal
    public List<LongGap> longestGaps(int most) {
        return gaps.stream()
                .sorted(Comparator.comparingLong(gap -> gap.startNanos() - gap.endNanos()))
                .limit(most)
                .map(gap -> new LongGap(gap.startNanos(), gap.endNanos(), gap.nanos(), gap.next()))
                .toList();
    }

    /** What these add is true of the device's gaps together, and not of each. */
    private String wordsForAllGaps(IdleCause cause) {
        return switch (cause) {
            case JVM_PAUSE -> "in " + pauses;
            case LAUNCH_LATENCY -> IdleWords.of(cause) + slowLaunches();
            case UNKNOWN -> IdleWords.of(cause) + otherDevices();
            default -> IdleWords.of(cause);
        };
    }

    private String otherDevices() {
        long waiting = gaps.stream()
                .filter(this::endedWithAnotherDevicesWork)
                .mapToLong(gap -> gap.nanos(IdleCause.UNKNOWN))
                .sum();
        return 2 * waiting > time(IdleCause.UNKNOWN).toNanos() ? " (mostly until another device's work ended)" : "";
    }

    private boolean endedWithAnotherDevicesWork(Gap gap) {
        WorkEvent next = gap.next();
        return next != null
                && next.causes().stream()
                        .anyMatch(cause -> cause instanceof WorkEvent work
                                && work.deviceId() != deviceId
                                && 2 * (gap.endNanos() - work.endNanos()) < gap.endNanos() - gap.startNanos());
    }

    /** Such a call is doing something besides launching, most often loading a module that the recording leaves out. */
    private String slowLaunches() {
        LongSummaryStatistics slow = gaps.stream()
                .mapToLong(gap -> gap.nanos(IdleCause.LAUNCH_LATENCY))
                .filter(latency -> latency > SLOW_LAUNCH_NANOS)
                .summaryStatistics();
        return 2 * slow.getSum() > time(IdleCause.LAUNCH_LATENCY).toNanos()
                ? " (mostly inside " + Units.count(slow.getCount(), "slow launch call", "slow launch calls") + ")"
                : "";
    }
}
