package io.warpgauge.internal.baseline;

import io.warpgauge.internal.counters.CountedLaunches;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.figures.Caveats;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.figures.Estimate;
import io.warpgauge.internal.figures.KernelResources;
import io.warpgauge.internal.figures.ProgramNames;
import io.warpgauge.internal.spi.CompiledCode;
import io.warpgauge.internal.stacks.CallTree;
import io.warpgauge.internal.stacks.Frame;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What one run is compared by. Counts and totals are for one repeat, one JMH operation, or else the whole profile.
 *
 * @param repeats how many the means are over, which is 0 for work that ran once
 * @param totals GPU time in all and for each range, and busy and elapsed time
 * @param counts of all but launches, by what is counted
 * @param resources what each kernel uses, where that is known
 * @param counted the hardware counters of its kernels
 * @param parts each series of repeats, where there are several, and what was done outside the repeats. The figures beside
 *     them are of all the series together.
 * @param version1 whether it has only typical times and median counts, as the first format stored them
 */
public record Baseline(
        Source source,
        int repeats,
        List<Kernel> kernels,
        Map<String, Total> totals,
        Map<String, Count> counts,
        List<KernelResources> resources,
        KernelCounts counted,
        Map<String, Baseline> parts,
        boolean version1) {
    /** What stands for the GPU, and the level of detail, of compiled kernels. */
    public static final String COMPILED = "compiled";

    /** The folder, in the output folder, where a run leaves what may be accepted as its baselines. */
    public static final String CANDIDATES = "candidates";

    public static final String WHOLE = "total GPU time";
    public static final String BUSY = "busy time";
    public static final String ELAPSED = "elapsed time";

    // How the labels of these counts end.
    public static final String COPIES = "copies";
    public static final String BYTES = "bytes";
    public static final String MEMSETS = "memsets";

    /** The name of a part. The others are series. */
    public static final String OUTSIDE = "outside the repeats";

    /**
     * Where a run came from.
     *
     * @param detail the level of a live profile, or empty
     * @param tickNanos the step of the clock that timed the work
     * @param perOperation whether the counts are means over JMH's operations, and so not exact
     * @param conditions what else may explain a difference, such as throttling and other processes
     * @param partial whether it is an imported trace that lost records. Such a run is never stored.
     * @param slice whether it began or ended by the clock, so that its counts and totals are of no known amount of work
     * @param stacks whether Java stacks were recorded, which takes the host's time
     *
     */
    public record Source(
            String test,
            String gpu,
            String driver,
            String detail,
            long tickNanos,
            boolean perOperation,
            List<String> conditions,
            boolean partial,
            boolean slice,
            boolean stacks) {}

    /** How often something happens in a repeat. The spread is the standard deviation between repeats. */
    public record Count(double mean, double spread, double median, double least) {
        public static final Count ZERO = exactly(0);

        public static Count exactly(double count) {
            return new Count(count, 0, count, count);
        }

        public Count plus(Count other) {
            return new Count(mean + other.mean, spread + other.spread, median + other.median, least + other.least);
        }
    }

    /** A time, as a mean that leaves nothing out, and as a typical value that outliers don't move. */
    public record Total(Estimate mean, Estimate typical) {
        static Total of(Estimate only) {
            return new Total(only, only);
        }
    }

    /**
     * One kernel's launches in one shape.
     *
     * @param totalNanos the plain sum of the launches' times
     * @param launch the time of one launch
     * @param stretchNanos where launches differ widely, the sums of equal stretches of them, from the shortest to the longest
     */
    public record Kernel(
            String name, String shape, Count launches, double totalNanos, Total launch, List<Double> stretchNanos) {}

    public String test() {
        return source.test;
    }

    public String gpu() {
        return source.gpu;
    }

    public boolean has(CountKind kind) {
        return counts.containsKey(kind.label());
    }

    /** Returns the names of its series of repeats, in order, if it has several. */
    public List<String> series() {
        return parts.keySet().stream().filter(part -> !part.equals(OUTSIDE)).toList();
    }

    /** Returns the total GPU time, which is 0 for a run that has no times. */
    public double wholeNanos() {
        Total whole = totals.get(WHOLE);
        return whole == null ? 0 : whole.mean.nanos();
    }

    /** Returns whether it is of an export that has hardware counts and no durations. */
    public boolean hasOnlyCounts() {
        return source.detail.equals(Origin.NSIGHT_COMPUTE) && kernels.isEmpty();
    }

    public boolean isOfCompiledKernels() {
        return source.detail.equals(COMPILED);
    }

    /** Returns whether any of the work ran on a CPU, whose times differ too much between runs to be held to by default. */
    public boolean isOfCpu() {
        return DeviceFacts.namesCpu(source.gpu);
    }

    /** Returns this run with each kernel whose OpenCL program has since been edited under the name that it has in a later one. */
    public Baseline namedAsIn(Baseline later) {
        Map<String, String> edited = new HashMap<>(ProgramNames.edited(kernelNames(), later.kernelNames()));
        // JMH's results have only short names, whose digest is what identifies them.
        for (String name : source.perOperation ? later.kernelNames() : Set.<String>of()) {
            kernelNames().stream()
                    .filter(own ->
                            name.matches(".*#\\p{XDigit}{6}") && own.endsWith(name.substring(name.lastIndexOf('#'))))
                    .forEach(own -> edited.putIfAbsent(own, name));
        }
        return new Baseline(
                source,
                repeats,
                kernels.stream()
                        .map(kernel -> new Kernel(
                                edited.getOrDefault(kernel.name, kernel.name),
                                kernel.shape,
                                kernel.launches,
                                kernel.totalNanos,
                                kernel.launch,
                                kernel.stretchNanos))
                        .toList(),
                totals,
                counts,
                resources,
                counted,
                parts,
                version1);
    }

    private Set<String> kernelNames() {
        return kernels.stream().map(Kernel::name).collect(Collectors.toSet());
    }

    /** Compiled kernels have no times, and their compiler stands for the driver. */
    public static Baseline ofCompiled(String name, CompiledCode code) {
        List<String> conditions = new ArrayList<>(code.warnings());
        if (!code.kernels().stream().allMatch(KernelResources::linked)) {
            conditions.add("the code is relocatable, so linking may add to its registers and stack");
        }
        return new Baseline(
                new Source(
                        name,
                        COMPILED,
                        code.compiler(),
                        COMPILED,
                        1,
                        false,
                        conditions,
                        !code.unseen().isEmpty(),
                        false,
                        false),
                0,
                List.of(),
                Map.of(),
                Map.of(),
                code.kernels().stream().distinct().toList(),
                KernelCounts.NONE,
                Map.of(),
                false);
    }

    /** Returns why two can't be compared, if they can't. */
    public static Optional<String> mismatch(Baseline old, Baseline now) {
        if (old.isOfCompiledKernels() != now.isOfCompiledKernels()) {
            return Optional.of("one is of compiled kernels, and the other of a run");
        }
        if (old.source.detail.equals(Origin.NSIGHT_COMPUTE) != now.source.detail.equals(Origin.NSIGHT_COMPUTE)) {
            return Optional.of(
                    "only one of the runs is from Nsight Compute, which fixes the clocks and records no copies");
        }
        if (old.hasOnlyCounts() != now.hasOnlyCounts()) {
            return Optional.of("only one of the exports has " + Metric.DURATION.id());
        }
        String before = old.source.detail;
        String after = now.source.detail;
        if (!before.isEmpty() && !after.isEmpty() && !before.equals(after)) {
            return Optional.of("it was recorded with " + before + " detail before and " + after
                    + " detail now, which cost different times");
        }
        if (old.source.perOperation != now.source.perOperation) {
            return Optional.of("only one of the runs is from JMH");
        }
        if (old.has(CountKind.JMH_LAUNCHES) != now.has(CountKind.JMH_LAUNCHES)
                || old.totals.containsKey(WHOLE) != now.totals.containsKey(WHOLE)) {
            return Optional.of("only one of the runs has the results of -prof gpu");
        }
        return Optional.empty();
    }

    /** Returns why a profile can't be, or be held to, a baseline, if it can't. */
    public static Optional<String> obstacle(ProfileData data) {
        return obstacle(data, false);
    }

    /** Returns why a profile can't be compared even with a warning. A trace that lost records can't be recorded again here. */
    public static Optional<String> obstacleToComparing(ProfileData data) {
        return obstacle(data, !data.origin().source().equals(Origin.LIVE));
    }

    private static Optional<String> obstacle(ProfileData data, boolean allowingLosses) {
        if (data.has(Capability.DEVICE_WORK)
                && DeviceWork.count(data) == 0
                && data.losses().isEmpty()) {
            return Optional.of("no device work was recorded. The code may have fallen back to the CPU");
        }
        if (!data.has(Capability.TIMING)
                && !(allowingLosses
                        && new CountedLaunches(data)
                                .readings(data.table(RowKind.KERNEL).rows().toArray())
                                .hasCounts())) {
            return Optional.of(data.require(Capability.TIMING).reason());
        }
        if ((!allowingLosses && !data.losses().isEmpty())
                || DeviceWork.unfinished(data) > 0
                || !data.clock().isSound()) {
            return Optional.of("the profile is incomplete: " + String.join("; ", Caveats.of(data)));
        }
        return DeviceWork.count(data) == 0 ? Optional.of("no device work was recorded") : Optional.empty();
    }

    /**
     * Sums a profile up. If it has repeats, only they count.
     *
     * @throws IllegalArgumentException with the {@link #obstacleToComparing}, if there is one
     */
    public static Baseline of(ProfileData data) {
        obstacleToComparing(data).ifPresent(reason -> {
            throw new IllegalArgumentException(data.origin().name() + " can't be compared: " + reason);
        });
        return new Summing(data).baseline();
    }

    /** Returns the GPU time of two profiles by caller, for one repeat or operation as a baseline has it. */
    public static Frame callersOf(ProfileData old, ProfileData now) {
        return CallTree.ofBoth(new Summing(old).asRun(), new Summing(now).asRun());
    }

    /** Returns this run as its file would have it, so that saving it changes no verdict. */
    public Baseline rounded() {
        return version1 ? this : StoredBaseline.rounded(this);
    }

    /** Returns what the first format would hold of this run, so that like is compared with like. */
    public Baseline asVersion1() {
        Map<String, Total> typical = new LinkedHashMap<>();
        totals.forEach((name, total) -> typical.put(name, Total.of(total.typical)));
        Map<String, Count> medians = new TreeMap<>();
        counts.forEach((name, count) -> medians.put(name, Count.exactly(count.median)));
        return new Baseline(
                source,
                0,
                kernels.stream()
                        .map(kernel -> new Kernel(
                                kernel.name,
                                kernel.shape,
                                Count.exactly(kernel.launches.median),
                                kernel.totalNanos,
                                Total.of(kernel.launch.typical),
                                List.of()))
                        .toList(),
                typical,
                medians,
                resources,
                counted,
                Map.of(),
                true);
    }
}
