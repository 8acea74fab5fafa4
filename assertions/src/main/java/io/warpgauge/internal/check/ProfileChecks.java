package io.warpgauge.internal.check;

import io.warpgauge.Bandwidth;
import io.warpgauge.CopyDirection;
import io.warpgauge.CopyStats;
import io.warpgauge.GpuProfile;
import io.warpgauge.Measured;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.event.SynchronizationEvent;
import io.warpgauge.internal.figures.Allocations;
import io.warpgauge.internal.figures.Caveats;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.figures.MemoryUse;
import io.warpgauge.internal.report.MemoryReport;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.internal.stacks.Callers;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Arguments;
import io.warpgauge.internal.text.Units;
import java.time.Duration;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The checks on a whole profile, or on one device's or range's part of it.
 *
 * <p>To add an assertion:
 *
 * <ol>
 *   <li>Give its figure a method on {@code GpuProfile} that returns a {@code Measured}.
 *   <li>Add a check here. Going through {@code count} or {@code Judge.judge} gives it the rules on missing data and the usual message.
 *   <li>Add the method to {@code GpuProfileAssert}. It calls the check and returns {@code this}, and so works in soft assertions too.
 *   <li>Add a passing call, a failing call and the message to {@code Checks} in the tests, which also runs it with no GPU, no work and
 *       lost records.
 *   <li>Add it to docs/assertions.md.
 * </ol>
 */
public final class ProfileChecks {
    private static final String POOLS =
            "These are the driver's allocations: what a memory pool hands out is not visible. A MemoryGauge shows it.";

    /** Null after a failed lookup, whose further checks have nothing to add. */
    private final @Nullable Judge judge;

    private ProfileChecks(@Nullable Judge judge) {
        this.judge = judge;
    }

    public static ProfileChecks of(GpuProfile profile, Outcomes outcomes) {
        return new ProfileChecks(new Judge(profile, outcomes));
    }

    /** Returns checks that do nothing, for use after a failure that was collected and not thrown. */
    public static ProfileChecks none() {
        return new ProfileChecks(null);
    }

    public Optional<GpuProfile> profile() {
        return judge == null ? Optional.empty() : Optional.of(judge.profile);
    }

    public ProfileChecks device(int id) {
        return part("device " + id, whole -> whole.ofDevice(id));
    }

    public ProfileChecks range(String name) {
        return part("range \"" + name + "\"", whole -> whole.ofRange(name));
    }

    private ProfileChecks part(String wanted, UnaryOperator<Judge> narrowing) {
        if (judge == null) {
            return this;
        }
        try {
            return new ProfileChecks(narrowing.apply(judge));
        } catch (NoSuchElementException e) {
            judge.failLookup(wanted, e);
            return none();
        }
    }

    public KernelChecks kernel(String name) {
        return KernelChecks.select(judge, "kernel " + name, profile -> profile.kernel(name));
    }

    public KernelChecks kernelsMatching(String regex) {
        // A malformed pattern is an error on machines without a GPU too.
        String valid = Pattern.compile(regex).pattern();
        return KernelChecks.select(
                judge, "kernels matching \"" + valid + "\"", profile -> profile.kernelsMatching(valid));
    }

    public void baseline(String name, ComparisonOptions options) {
        if (judge != null) {
            BaselineCheck.ofProfile(judge, name, options);
        }
    }

    /** A limit on kernels is met most easily where none ran. */
    public void ranKernels() {
        if (judge != null
                && judge.hasWork("kernels")
                && judge.data.table(RowKind.KERNEL).size()
                                + judge.data.table(RowKind.GRAPH).size()
                        == 0) {
            judge.fail("kernels", "none ran. The code may have fallen back to the CPU", List.of());
        }
    }

    public void ranOnGpu() {
        if (judge != null) {
            judge.hasWork("device work" + judge.scope);
        }
    }

    public void noGpuWork() {
        if (judge == null || !judge.isRecorded("no device work" + judge.scope)) {
            return;
        }
        long work = DeviceWork.count(judge.data);
        if (work > 0) {
            judge.fail(
                    "no device work" + judge.scope,
                    Units.count(work, "kernel, copy or memset", "kernels, copies or memsets") + " ran",
                    concat(kernelRows(judge.profile), TextReport.copies(judge.profile)));
        } else if (!judge.losses().isEmpty()) {
            judge.fail("no device work" + judge.scope, Judge.incomplete(judge.losses()), List.of());
        }
    }

    public void launches(Bound bound, long limit) {
        count(
                "the launch count",
                Quantity.COUNT,
                bound,
                limit,
                GpuProfile::launchCount,
                profile -> concat(kernelRows(profile), Explanations.launches(profile)));
    }

    public void copies(@Nullable CopyDirection direction, Bound bound, long limit) {
        count(
                "the count of " + label(direction),
                Quantity.COUNT,
                bound,
                limit,
                profile -> unlessUnseen(copiesOf(profile, direction).count(), profile, direction, bound, limit),
                profile -> copyRows(profile, direction));
    }

    public void copiedBytes(@Nullable CopyDirection direction, Bound bound, long limit) {
        count(
                "the size of all " + label(direction),
                Quantity.BYTES,
                bound,
                limit,
                profile -> unlessUnseen(copiesOf(profile, direction).bytes(), profile, direction, bound, limit),
                profile -> copyRows(profile, direction));
    }

    public void synchronizations(long limit) {
        count(
                "the synchronisation count",
                Quantity.COUNT,
                Bound.AT_MOST,
                limit,
                GpuProfile::synchronizationCount,
                profile -> concat(waitRows(profile), Explanations.synchronizations(profile)));
    }

    public void allocations(long limit) {
        count(
                "the allocation count",
                Quantity.COUNT,
                Bound.AT_MOST,
                limit,
                GpuProfile::allocationCount,
                profile -> concat(Explanations.allocations(profile), List.of(POOLS)));
    }

    public void leakedBytes(long limit) {
        Arguments.requireNotNegative("The limit on leaked memory", limit);
        if (judge != null) {
            GpuProfile profile = judge.profile;
            judge.judge(
                    new Expectation("leaked memory", Quantity.BYTES, Bound.AT_MOST, (double) limit),
                    () -> profile.leakedBytes().map(value -> Figure.exact((double) value)),
                    0,
                    MemoryUse.unseenPools(judge.data),
                    () -> {
                        Allocations all = Allocations.of(profile.data());
                        return concat(
                                List.of("Not freed: " + Units.count(all.leakedCount()) + " of "
                                        + Units.count(all.count(), "allocation", "allocations") + "."),
                                concat(new Callers(profile.data()).leaks(), poolRows(profile)));
                    });
        }
    }

    public void peakAllocatedBytes(long limit) {
        count(
                "peak allocated memory",
                Quantity.BYTES,
                Bound.AT_MOST,
                limit,
                GpuProfile::peakAllocatedBytes,
                profile -> concat(MemoryReport.buffers(profile), poolRows(profile)));
    }

    private static List<String> poolRows(GpuProfile profile) {
        List<String> pools = MemoryReport.pools(profile);
        return pools.isEmpty()
                ? List.of(POOLS)
                : concat(
                        pools,
                        List.of("A pool that grows counts too, unless its gauge also gives its reserved bytes."));
    }

    public AnalysisChecks analysis() {
        return new AnalysisChecks(judge);
    }

    public CounterChecks counters() {
        return judge == null
                ? new CounterChecks(null, "", Measured.absent("there is no such work"), 0)
                : new CounterChecks(
                        judge,
                        "",
                        Measured.of(judge.profile.counters()),
                        judge.profile.launchCount().orElse(0L));
    }

    public SensorChecks sensors() {
        if (judge == null) {
            return new SensorChecks(List.of(), null, Outcomes.THROWN);
        }
        GpuProfile profile = judge.profile;
        return new SensorChecks(
                profile.devices().stream()
                        .map(device -> profile.sensors(device.id()))
                        .toList(),
                judge,
                judge.outcomes);
    }

    private void count(
            String subject,
            Quantity quantity,
            Bound bound,
            long limit,
            Function<GpuProfile, Measured<Long>> measure,
            Function<GpuProfile, List<String>> rows) {
        Arguments.requireNotNegative("The limit on " + subject, limit);
        if (judge != null) {
            GpuProfile profile = judge.profile;
            judge.judge(
                    new Expectation(subject, quantity, bound, (double) limit),
                    () -> measure.apply(profile).map(value -> Figure.exact((double) value)),
                    0,
                    () -> rows.apply(profile));
        }
    }

    public void kernelTime(Bound bound, Duration limit) {
        time(
                new Expectation("the total kernel time", Quantity.TIME, bound, KernelChecks.nanos(limit)),
                GpuProfile::kernelTime,
                data -> DeviceWork.unfinished(data.table(RowKind.KERNEL)),
                Explanations::kernelTime);
    }

    public void busyTime(Duration limit) {
        time(
                new Expectation("busy time", Quantity.TIME, Bound.BELOW, KernelChecks.nanos(limit)),
                profile -> DeviceWork.busyNanos(profile.data()).map(Duration::ofNanos),
                DeviceWork::unfinished,
                Explanations::kernelTime);
    }

    public void elapsedTime(Duration limit) {
        time(
                new Expectation("elapsed time", Quantity.TIME, Bound.BELOW, KernelChecks.nanos(limit)),
                GpuProfile::window,
                DeviceWork::unfinished,
                Explanations::idle);
    }

    private void time(
            Expectation expectation,
            Function<GpuProfile, Measured<Duration>> measure,
            ToLongFunction<ProfileData> unfinished,
            Function<GpuProfile, List<String>> explanation) {
        Judge active = judge;
        if (active != null) {
            active.judge(
                    expectation,
                    () -> measure.apply(active.profile).map(time -> Figure.time(time, active.marginNanos())),
                    unfinished.applyAsLong(active.data),
                    () -> concat(kernelRows(active.profile), explanation.apply(active.profile)));
        }
    }

    public void apiCalls(String function, Bound bound, long limit) {
        ApiCalls calls = new ApiCalls(function);
        count(
                "the count of calls to " + calls.name(),
                Quantity.COUNT,
                bound,
                limit,
                calls::countIn,
                ApiCalls::commonest);
    }

    public void idlePercent(Bound bound, double limit) {
        Arguments.requirePercent("The limit on idle time", limit);
        Judge active = judge;
        if (active != null) {
            active.judge(
                    new Expectation("idle time", Quantity.IDLE, bound, limit),
                    () -> DeviceWork.idlestDevice(active.data).flatMap(device -> idle(active, device)),
                    DeviceWork.unfinished(active.data),
                    () -> concat(
                            Explanations.idle(active.profile),
                            concat(kernelRows(active.profile), TextReport.copies(active.profile))));
        }
    }

    private static Measured<Figure> idle(Judge judge, int device) {
        return judge.profile.idlePercent(device).map(percent -> {
            // Both the busy time and the window may be off by the margin.
            double window = (double) judge.profile.window().get().toNanos();
            double error = 200.0 * judge.marginNanos() / Math.max(1, window - judge.marginNanos());
            return new Figure(
                    percent, Math.max(0, percent - error), Math.min(100, percent + error), " on device " + device);
        });
    }

    public void copyBandwidth(CopyDirection direction, Bandwidth limit) {
        Judge active = judge;
        if (active == null) {
            return;
        }
        Expectation expectation = KernelChecks.atLeast("the bandwidth of " + label(direction), limit);
        CopyStats copies = active.profile.copies(direction);
        if (DeviceWork.count(active.data) > 0 && copies.count().orElse(1L) == 0) {
            active.fail(
                    expectation.describe(active.scope), "there was no such copy", TextReport.copies(active.profile));
            return;
        }
        Table table = active.data.table(RowKind.COPY);
        long unfinished = table.rows()
                .filter(row -> table.is(row, Column.DIRECTION, direction) && table.isUnfinished(row))
                .count();
        active.judge(
                expectation,
                () -> (limit.isPercentOfPeak()
                                ? copies.percentOfPeakBandwidth()
                                : copies.bandwidth().map(Bandwidth::toBytesPerSecond))
                        .map(rate -> Figure.rate(rate, copies.totalTime().get(), active.marginNanos())),
                unfinished,
                () -> copyRows(active.profile, direction));
    }

    /** Where pages moved unseen, the recorded copies can break a limit but can't show that it held. */
    private static Measured<Long> unlessUnseen(
            Measured<Long> recorded, GpuProfile profile, @Nullable CopyDirection direction, Bound bound, long limit) {
        boolean migrates = direction != CopyDirection.DEVICE_TO_DEVICE && direction != CopyDirection.HOST_TO_HOST;
        return recorded.flatMap(figure -> Caveats.unseenCopies(profile.data())
                .filter(reason -> migrates && bound.holds((double) figure, (double) limit))
                .map(Measured::<Long>absent)
                .orElse(recorded));
    }

    private static CopyStats copiesOf(GpuProfile profile, @Nullable CopyDirection direction) {
        return direction == null ? profile.copies() : profile.copies(direction);
    }

    private static String label(@Nullable CopyDirection direction) {
        return direction == null ? "copies" : Units.words(direction).replace(' ', '-') + " copies";
    }

    private static List<String> copyRows(GpuProfile profile, @Nullable CopyDirection direction) {
        return concat(TextReport.copies(profile), Explanations.copies(profile, direction));
    }

    private static List<String> kernelRows(GpuProfile profile) {
        return TextReport.kernels(profile.kernels(), Judge.MOST_ROWS);
    }

    private static List<String> waitRows(GpuProfile profile) {
        return profile.events(SynchronizationEvent.class).stream()
                .map(SynchronizationEvent::kind)
                .filter(kind -> kind != SynchronizationEvent.Kind.STREAM_WAIT)
                .collect(Collectors.groupingBy(kind -> kind, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(waits -> "Waits on " + Units.words(waits.getKey()) + "s: " + Units.count(waits.getValue()))
                .toList();
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
