package io.warpgauge.diagnosis;

import io.warpgauge.Measured;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.counters.Readings;
import io.warpgauge.internal.text.Units;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/**
 * The rule behind each kind of finding. A missing metric is NaN, and leaves the figure that decides NaN too. Weights of waste that is
 * counted come first. Occupancy and stalls are mostly its symptoms, so theirs are scaled down.
 */
final class Rules {
    /** From this weight, a finding is waste that a busy unit can hide. */
    static final double WASTEFUL = 0.3;

    private static final int WARP = 32;
    private static final int SECTOR_BYTES = 32;
    private static final double SYMPTOM = 0.1;
    /** Averages can't tell a mix of broadcasts and perfect accesses from waste, but such a mix stays under this multiple of the ideal. */
    private static final double BEYOND_BROADCASTS = 1.9;

    private static final String COALESCE =
            "Have neighbouring threads use neighbouring addresses, or stage the data in shared memory.";
    private static final String PAD =
            "Pad the shared array, as in tile[32][33], or change its indexing so that a warp's threads use different banks.";
    private static final String USE_FLOAT =
            "If single precision will do, look for literals without an f, and for calls such as sqrt in place of sqrtf.";

    private final Readings readings;

    Rules(Readings readings) {
        this.readings = readings;
    }

    Measured<Optional<Finding>> apply(Finding.Kind kind) {
        return switch (kind) {
            case UNCOALESCED_ACCESS ->
                orNsights(
                        uncoalesced(),
                        Metric.UNCOALESCED_RULE,
                        kind,
                        "global accesses that aren't coalesced",
                        COALESCE);
            case BANK_CONFLICTS ->
                orNsights(bankConflicts(), Metric.CONFLICTS_RULE, kind, "bank conflicts in shared memory", PAD);
            case DIVERGENCE -> divergence();
            case DOUBLE_PRECISION ->
                orNsights(doublePrecision(), Metric.FP64_RULE, kind, "much double-precision arithmetic", USE_FLOAT);
            case LOCAL_MEMORY -> localMemory();
            case SMALL_GRID -> smallGrid();
            case PARTIAL_WAVE -> partialWave();
            case LOW_OCCUPANCY -> lowOccupancy();
            case STALL -> stall();
        };
    }

    private static Measured<Optional<Finding>> judge(
            double figure, String needs, boolean fires, Supplier<Finding> finding) {
        return Double.isNaN(figure)
                ? Measured.absent(needs + " not collected")
                : Measured.of(fires ? Optional.of(finding.get()) : Optional.empty());
    }

    private Measured<Optional<Finding>> orNsights(
            Measured<Optional<Finding>> own, Metric rule, Finding.Kind kind, String found, String fix) {
        return own.isPresent() || !readings.has(rule)
                ? own
                : judge(
                        0,
                        "",
                        get(rule) > 0,
                        () -> new Finding(
                                kind,
                                2 * SYMPTOM,
                                "Nsight Compute's own rule found " + found + " (its raw page has the figures)",
                                fix));
    }

    private double get(Metric metric) {
        return readings.get(metric);
    }

    private static double ratio(double part, double whole) {
        return part == 0 ? 0 : part / whole;
    }

    private static String percent(double share) {
        return share < 0.001 ? "under 0.1%" : Units.share(100 * share) + "%";
    }

    private Measured<Optional<Finding>> uncoalesced() {
        double asked = get(Metric.ASKED_SECTORS);
        double ideal = get(Metric.IDEAL_SECTORS);
        if (!Double.isNaN(asked + ideal)) {
            return uncoalesced(asked, asked - ideal);
        }
        return uncoalesced(
                get(Metric.LOADED_SECTORS) + get(Metric.STORED_SECTORS),
                excess(Metric.LOADED_SECTORS, Metric.BYTES_PER_LOADED_SECTOR, Metric.GLOBAL_LOADS)
                        + excess(Metric.STORED_SECTORS, Metric.BYTES_PER_STORED_SECTOR, Metric.GLOBAL_STORES));
    }

    /** The ideal is the sectors that the used bytes fill, and at least one for each access. Asynchronous copies count no bytes. */
    private double excess(Metric sectors, Metric bytesPerSector, Metric accesses) {
        double asked = get(sectors);
        double ideal = Math.max(asked * get(bytesPerSector) / SECTOR_BYTES, get(accesses));
        return asked == 0 || get(bytesPerSector) == 0 || asked < BEYOND_BROADCASTS * ideal ? 0 : asked - ideal;
    }

    private static Measured<Optional<Finding>> uncoalesced(double asked, double excess) {
        return judge(
                asked + excess,
                "the ideal sectors of its global accesses were",
                excess > 0,
                () -> new Finding(
                        Finding.Kind.UNCOALESCED_ACCESS,
                        excess / asked,
                        "Its global accesses aren't coalesced: " + Units.amount(Math.ceil(excess)) + " of their "
                                + Units.amount(asked) + " sectors (" + percent(excess / asked)
                                + ") are more than their width needs",
                        COALESCE));
    }

    private Measured<Optional<Finding>> bankConflicts() {
        double loads = ratio(get(Metric.LOAD_CONFLICTS), get(Metric.LOAD_WAVEFRONTS));
        double stores = ratio(get(Metric.STORE_CONFLICTS), get(Metric.STORE_WAVEFRONTS));
        boolean ofStores = stores >= 0.1 && !(loads >= stores);
        double share = ofStores ? stores : loads >= 0.1 ? loads : Math.max(loads, stores);
        double weight = ratio(
                get(ofStores ? Metric.STORE_CONFLICTS : Metric.LOAD_CONFLICTS),
                get(Metric.LOAD_WAVEFRONTS) + get(Metric.STORE_WAVEFRONTS));
        return judge(
                share,
                "its shared-memory conflicts and wavefronts were",
                share >= 0.1,
                () -> new Finding(
                        Finding.Kind.BANK_CONFLICTS,
                        Double.isNaN(weight) ? share : weight,
                        "Bank conflicts cause " + percent(share) + " of the cycles of its shared-memory "
                                + (ofStores ? "stores" : "loads"),
                        PAD));
    }

    private Measured<Optional<Finding>> divergence() {
        double threads = DoubleStream.of(
                        get(Metric.UNMASKED_INSTRUCTIONS) / get(Metric.INSTRUCTIONS), get(Metric.UNMASKED_THREADS),
                        get(Metric.THREAD_INSTRUCTIONS) / get(Metric.INSTRUCTIONS), get(Metric.THREADS_PER_INSTRUCTION))
                .filter(Double::isFinite)
                .findFirst()
                .orElse(Double.NaN);
        return judge(
                threads,
                "its threads in an instruction were",
                threads < 24,
                () -> new Finding(
                        Finding.Kind.DIVERGENCE,
                        1 - threads / WARP,
                        "Only " + Units.share(threads) + " of a warp's 32 threads take part in its mean instruction",
                        "Have a warp's threads take the same branches and loop as often, and make blocks a multiple of 32 threads."));
    }

    private double ofPeak(Roofline.Precision precision) {
        return Roofline.rate(readings, precision) / Roofline.peak(readings, precision);
    }

    /** Without counts of operations, the pipe's own load decides. An addition fills it as a multiply-add does, so the bar is twice as high. */
    private Measured<Optional<Finding>> doublePrecision() {
        double counted = ofPeak(Roofline.Precision.FP64);
        boolean byPipe = Double.isNaN(counted);
        double share = byPipe ? get(Metric.FP64_PIPE) / 100 : counted;
        return judge(
                share,
                "its FP64 operations were",
                share > (byPipe ? 0.3 : 0.15) && !(ofPeak(Roofline.Precision.FP32) >= 0.6),
                () -> new Finding(
                        Finding.Kind.DOUBLE_PRECISION,
                        readings.has(Metric.FP64_PIPE) ? get(Metric.FP64_PIPE) / 100 : share,
                        "Its double-precision arithmetic takes " + percent(share) + " of the GPU's FP64 peak",
                        USE_FLOAT));
    }

    private Measured<Optional<Finding>> localMemory() {
        double local = get(Metric.LOCAL_LOADS) + get(Metric.LOCAL_STORES);
        double share = ratio(local, get(Metric.INSTRUCTIONS));
        double ofAccesses = local / (local + get(Metric.GLOBAL_LOADS) + get(Metric.GLOBAL_STORES));
        return judge(
                share,
                "its local-memory instructions were",
                share > 0.1 || (share > 0.01 && ofAccesses > 0.5),
                () -> new Finding(
                        Finding.Kind.LOCAL_MEMORY,
                        ofAccesses > 0.5 ? ofAccesses : Math.min(1, 2 * share),
                        "Loads and stores of local memory are " + percent(share) + " of its instructions"
                                + (ofAccesses > 0.5 ? ", and outnumber its global ones" : ""),
                        "Allow it more registers, or index its private arrays only with constants so that they stay in registers."));
    }

    /** A details page has no count of SMs, but its waves and its theoretical warps give the same ratio. */
    private Measured<Optional<Finding>> smallGrid() {
        boolean exact = readings.has(Metric.SM_COUNT);
        double each = exact
                ? get(Metric.BLOCKS) / get(Metric.SM_COUNT)
                : get(Metric.WAVES) * get(Metric.MOST_WARPS) / Math.ceil(get(Metric.BLOCK_THREADS) / WARP);
        return judge(
                each + get(Metric.BLOCKS),
                "the size of its grid or the number of SMs was",
                each < 2,
                () -> new Finding(
                        Finding.Kind.SMALL_GRID,
                        Math.max(1 - each, SYMPTOM / 2),
                        "Its grid has " + Units.count(Math.round(get(Metric.BLOCKS)), "block", "blocks")
                                + (exact
                                        ? " for " + Units.amount(get(Metric.SM_COUNT)) + " SMs"
                                        : ", fewer than two for each SM"),
                        "Launch more blocks, by making them smaller or by giving one launch more of the work."));
    }

    /** Blocks that end unevenly fill the last wave's gaps, so it counts only where occupancy suffered. */
    private Measured<Optional<Finding>> partialWave() {
        double waves = get(Metric.WAVES);
        double reached = get(Metric.WARPS_ACTIVE) / get(Metric.THEORETICAL_OCCUPANCY);
        return judge(
                waves + reached,
                "its waves or its achieved occupancy were",
                waves > 1 && waves < 5 && waves != Math.floor(waves) && reached < 0.8,
                () -> new Finding(
                        Finding.Kind.PARTIAL_WAVE,
                        1 - waves / Math.ceil(waves),
                        "Its grid makes " + Units.decimal(waves) + " waves, so the last fills only "
                                + percent(waves - Math.floor(waves)) + " of the GPU",
                        "Size the grid to a whole number of waves, or to many more of them."));
    }

    private Measured<Optional<Finding>> lowOccupancy() {
        double achieved = get(Metric.WARPS_ACTIVE);
        double most = get(Metric.THEORETICAL_OCCUPANCY);
        boolean fallsShort = achieved < most - 10;
        return judge(
                achieved + most,
                "its achieved or theoretical occupancy was",
                fallsShort || most < 80,
                () -> new Finding(
                        Finding.Kind.LOW_OCCUPANCY,
                        SYMPTOM * (1 - achieved / 100),
                        "Its achieved occupancy is " + Units.share(achieved) + "%, of a theoretical "
                                + Units.share(most) + "%",
                        fallsShort
                                ? "Give the GPU more blocks, and give each warp a longer and more even share of the work."
                                : "If latency limits it, use fewer registers or less shared memory, or another block size."));
    }

    private Measured<Optional<Finding>> stall() {
        Metric main = Metric.between(Metric.STALL_LONG_SCOREBOARD, Metric.STALL_SLEEPING).stream()
                .filter(readings::has)
                .max(Comparator.comparingDouble(this::get))
                .orElse(Metric.STALL_WAIT);
        double share = get(main) / get(Metric.CYCLES_PER_ISSUE);
        return judge(
                share + get(Metric.ISSUED_PER_CYCLE),
                "its warps' stalls were",
                share > 0.3 && get(Metric.ISSUED_PER_CYCLE) < 0.8,
                () -> new Finding(
                        Finding.Kind.STALL,
                        SYMPTOM * share,
                        "Its warps spend " + percent(share) + " of their cycles waiting for " + main.words(),
                        switch (main) {
                            case STALL_LONG_SCOREBOARD ->
                                "Reuse data through shared memory, or start several independent loads before using any.";
                            case STALL_LG_THROTTLE, STALL_MIO_THROTTLE, STALL_DRAIN ->
                                "Make fewer and wider accesses, such as float4.";
                            case STALL_SHORT_SCOREBOARD ->
                                "Keep values that are used often in registers, and remove any bank conflicts.";
                            case STALL_BARRIER, STALL_MEMBAR ->
                                "Synchronise less often, and share the work before each barrier evenly.";
                            case STALL_MATH_PIPE_THROTTLE, STALL_TEX_THROTTLE ->
                                "Give that unit less to do, as with a lower precision.";
                            default ->
                                "Give each SM more warps, or each thread more independent work, to fill the wait.";
                        }));
    }
}
