package io.warpgauge.internal.counters;

import static io.warpgauge.internal.counters.Metric.Use.DIAGNOSIS;
import static io.warpgauge.internal.counters.Metric.Use.GATE;
import static io.warpgauge.internal.counters.Metric.Use.STANDARD;
import static io.warpgauge.internal.counters.Metric.Use.WHERE_PRESENT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The one declaration of each metric: NVIDIA's name, what Nsight Compute's pages and other versions call it, its unit, how launches
 * combine, and which sets collect it. A metric whose name ends in {@code .sum} adds up, and any other is a mean weighted by time.
 */
public enum Metric {
    WARPS_ACTIVE(percent("sm__warps_active" + Suffix.ACTIVE)
            .also("Achieved Occupancy")
            .shown("Achieved occ.", "gpu.occupancy.achieved")
            .in(STANDARD, DIAGNOSIS)),
    SM_ACTIVE(percent("sm__cycles_active" + Suffix.ELAPSED)
            .shown("SM eff.", "gpu.sm.efficiency")
            .in(STANDARD, DIAGNOSIS)),
    /** It is shown as a share of a warp. */
    THREADS_PER_INSTRUCTION(percent("smsp__thread_inst_executed_per_inst_executed.ratio")
            .times(100.0 / 32)
            .also("Avg. Active Threads Per Warp")
            .shown("Warp eff.", "gpu.warp.efficiency")
            .in(STANDARD, DIAGNOSIS)),
    /** The better-known rate by sector needs two passes. */
    L2_HITS(percent("lts__t_request_hit_rate.pct")
            .shown("L2 hits", "gpu.l2.hit.rate")
            .in(STANDARD, DIAGNOSIS)),
    DRAM_BYTES(name("dram__bytes.sum")
            .unit("B")
            .shown("DRAM bytes", "gpu.dram.bytes.norm")
            .in(STANDARD, DIAGNOSIS)),
    DURATION(name("gpu__time_duration.sum").unit("ns").also("Duration").in(STANDARD, GATE, DIAGNOSIS)),

    // These repeat from run to run.
    INSTRUCTIONS(name("smsp__inst_executed.sum")
            .also("Executed Instructions", "sm__inst_executed.sum", "inst_executed")
            .called("instructions")
            .in(GATE, DIAGNOSIS)),
    THREAD_INSTRUCTIONS(
            name("smsp__thread_inst_executed.sum").called("thread instructions").in(GATE, DIAGNOSIS)),
    LOADED_SECTORS(name("l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum")
            .called("sectors loaded")
            .in(GATE, DIAGNOSIS)),
    STORED_SECTORS(name("l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum")
            .called("sectors stored")
            .in(GATE, DIAGNOSIS)),
    LOCAL_LOADS(name("smsp__inst_executed_op_local_ld.sum")
            .also("sass__inst_executed_local_loads", "smsp__sass_inst_executed_op_local_ld.sum")
            .called("local-memory loads")
            .in(GATE, DIAGNOSIS)),
    LOCAL_STORES(name("smsp__inst_executed_op_local_st.sum")
            .also("sass__inst_executed_local_stores", "smsp__sass_inst_executed_op_local_st.sum")
            .called("local-memory stores")
            .in(GATE, DIAGNOSIS)),

    // Each of these two is the highest of many parts, and takes up to nine passes. Live, the parts below stand in.
    COMPUTE(percent("sm__throughput" + Suffix.ELAPSED)
            .also("Compute (SM) Throughput", "Compute (SM) [%]", "SOL SM", "SM [%]")),
    MEMORY(percent("gpu__compute_memory_throughput" + Suffix.ELAPSED)
            .also("Memory Throughput", "SOL Memory", "Memory [%]")),
    ISSUE(percent("sm__issue_active" + Suffix.ELAPSED)
            .called("instruction issue")
            .in(DIAGNOSIS)),
    LOAD_STORE_PIPE(percent("sm__inst_executed_pipe_lsu" + Suffix.ELAPSED)
            .called("the load/store pipe")
            .in(DIAGNOSIS)),
    ALU_PIPE(percent("sm__pipe_alu_cycles_active" + Suffix.ELAPSED)
            .called("the integer and logic pipe")
            .in(DIAGNOSIS)),
    FMA_PIPE(percent("sm__pipe_fma_cycles_active" + Suffix.ELAPSED)
            .called("the FP32 pipe")
            .in(DIAGNOSIS)),
    FP64_PIPE(percent("sm__pipe_fp64_cycles_active" + Suffix.ELAPSED)
            .called("the FP64 pipe")
            .in(DIAGNOSIS)),
    TENSOR_PIPE(percent("sm__pipe_tensor_cycles_active" + Suffix.ELAPSED)
            .called("the tensor pipe")
            .in(DIAGNOSIS)),
    L1_WAVEFRONTS(percent("l1tex__data_pipe_lsu_wavefronts" + Suffix.ELAPSED)
            .called("L1")
            .in(DIAGNOSIS)),
    L1_REQUESTS(percent("l1tex__lsuin_requests" + Suffix.ELAPSED).called("L1").in(DIAGNOSIS)),
    L2_SECTORS(percent("lts__t_sectors" + Suffix.ELAPSED).called("L2").in(DIAGNOSIS)),
    DRAM_CYCLES(percent("dram__cycles_active" + Suffix.ELAPSED).called("DRAM").in(DIAGNOSIS)),
    L1(percent("l1tex__throughput" + Suffix.ACTIVE)
            .also("L1/TEX Cache Throughput", "SOL L1/TEX Cache")
            .called("L1")),
    L2(percent("lts__throughput" + Suffix.ELAPSED)
            .also("L2 Cache Throughput", "SOL L2 Cache")
            .called("L2")),
    DRAM(percent("gpu__dram_throughput" + Suffix.ELAPSED)
            .also("DRAM Throughput", "SOL DRAM", "dram__throughput" + Suffix.ELAPSED)
            .called("DRAM")),

    // The roofline.
    SM_HERTZ(name("sm__cycles_elapsed.avg.per_second")
            .unit("Hz")
            .also("SM Frequency", "gpc__cycles_elapsed.avg.per_second")
            .in(DIAGNOSIS)),
    DRAM_HERTZ(name("dram__cycles_elapsed.avg.per_second")
            .unit("Hz")
            .also("DRAM Frequency")
            .in(DIAGNOSIS)),
    PEAK_DRAM_BYTES(name("dram__bytes.sum.peak_sustained").unit("B/cycle").in(DIAGNOSIS)),
    PEAK_HFMA(name(peak("hfma")).in(DIAGNOSIS)),
    PEAK_FFMA(name(peak("ffma")).in(DIAGNOSIS)),
    PEAK_DFMA(name(peak("dfma")).in(DIAGNOSIS)),
    HADD(operation("hadd").in(DIAGNOSIS)),
    HMUL(operation("hmul").in(DIAGNOSIS)),
    HFMA(operation("hfma").in(DIAGNOSIS)),
    FADD(operation("fadd").in(DIAGNOSIS)),
    FMUL(operation("fmul").in(DIAGNOSIS)),
    FFMA(operation("ffma").in(DIAGNOSIS)),
    DADD(operation("dadd").in(DIAGNOSIS)),
    DMUL(operation("dmul").in(DIAGNOSIS)),
    DFMA(operation("dfma").in(DIAGNOSIS)),
    // Only GB100 has these, which work on two numbers at once.
    FADD2(operation("fadd2").in(DIAGNOSIS, WHERE_PRESENT)),
    FMUL2(operation("fmul2").in(DIAGNOSIS, WHERE_PRESENT)),
    FFMA2(operation("ffma2").in(DIAGNOSIS, WHERE_PRESENT)),

    // The findings.
    UNMASKED_INSTRUCTIONS(name("smsp__thread_inst_executed_pred_on.sum").in(DIAGNOSIS)),
    UNMASKED_THREADS(name("smsp__thread_inst_executed_pred_on_per_inst_executed.ratio")
            .also("Avg. Not Predicated Off Threads Per Warp")),
    GLOBAL_LOADS(name("smsp__sass_inst_executed_op_global_ld.sum")
            .also("l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum")
            .in(DIAGNOSIS)),
    GLOBAL_STORES(name("smsp__sass_inst_executed_op_global_st.sum")
            .also("l1tex__t_requests_pipe_lsu_mem_global_op_st.sum")
            .in(DIAGNOSIS)),
    BYTES_PER_LOADED_SECTOR(name("smsp__sass_average_data_bytes_per_sector_mem_global_op_ld.ratio")
            .unit("B")
            .weightedBy(LOADED_SECTORS)
            .in(DIAGNOSIS)),
    BYTES_PER_STORED_SECTOR(name("smsp__sass_average_data_bytes_per_sector_mem_global_op_st.ratio")
            .unit("B")
            .weightedBy(STORED_SECTORS)
            .in(DIAGNOSIS)),
    /** Nsight Compute works this and the next out for each instruction, which CUPTI's range profiler can't. */
    ASKED_SECTORS(name("memory_l2_theoretical_sectors_global")
            .also("memory_l2_sectors_global")
            .summed()),
    IDEAL_SECTORS(name("memory_l2_theoretical_sectors_global_ideal")
            .also("memory_l2_sectors_global_ideal")
            .summed()),
    LOAD_CONFLICTS(
            name("l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_ld.sum").in(DIAGNOSIS)),
    STORE_CONFLICTS(
            name("l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_st.sum").in(DIAGNOSIS)),
    LOAD_WAVEFRONTS(name("l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum").in(DIAGNOSIS)),
    STORE_WAVEFRONTS(name("l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum")
            .also("smsp__sass_l1tex_data_pipe_lsu_wavefronts_mem_shared_op_st.sum")
            .in(DIAGNOSIS)),
    ISSUED_PER_CYCLE(name("smsp__issue_active.avg.per_cycle_active").also("Issued Warp Per Scheduler")),
    CYCLES_PER_ISSUE(
            name("smsp__average_warp_latency_per_inst_issued.ratio").also("Warp Cycles Per Issued Instruction")),
    STALL_LONG_SCOREBOARD(stall("long_scoreboard").called("data from global or local memory")),
    STALL_SHORT_SCOREBOARD(stall("short_scoreboard").called("shared memory or a special function")),
    STALL_LG_THROTTLE(stall("lg_throttle").called("room in the queue of global and local accesses")),
    STALL_MIO_THROTTLE(
            stall("mio_throttle").called("room in the queue of shared-memory accesses and special functions")),
    STALL_TEX_THROTTLE(stall("tex_throttle").called("room in the queue of texture and FP64 instructions")),
    STALL_MATH_PIPE_THROTTLE(stall("math_pipe_throttle").called("a busy arithmetic pipe")),
    STALL_BARRIER(stall("barrier").called("other warps at a barrier")),
    STALL_MEMBAR(stall("membar").called("a memory fence")),
    STALL_WAIT(stall("wait").called("the result of the instruction before")),
    STALL_NO_INSTRUCTION(stall("no_instruction").called("the next instruction to be fetched")),
    STALL_IMC_MISS(stall("imc_miss").called("constants")),
    STALL_BRANCH_RESOLVING(stall("branch_resolving").called("a branch's target")),
    STALL_DRAIN(stall("drain").called("their stores to finish before they exit")),
    STALL_SLEEPING(stall("sleeping").called("a sleep to end")),

    // A details page lacks the counters behind these three rules, and has only their outcome: 1 if one fired, and else
    // 0.
    UNCOALESCED_RULE(name("nsight__uncoalesced_global_rule.max")),
    CONFLICTS_RULE(name("nsight__shared_conflicts_rule.max")),
    FP64_RULE(name("nsight__fp64_rule.max")),

    // The launch. Live, these come from its shape and its device.
    WAVES(name("launch__waves_per_multiprocessor").also("Waves Per SM")),
    BLOCKS(name("launch__grid_size").also("Grid Size")),
    BLOCK_THREADS(name("launch__block_size").also("Block Size")),
    SM_COUNT(name("launch__sm_count").also("# SMs", "device__attribute_multiprocessor_count")),
    MOST_WARPS(name("sm__maximum_warps_avg_per_active_cycle").also("Theoretical Active Warps per SM")),
    THEORETICAL_OCCUPANCY(percent("sm__maximum_warps_per_active_cycle_pct").also("Theoretical Occupancy"));

    /** A set that is collected live. The first two fit one pass from Turing to Blackwell, and the third at most six. */
    public enum Use {
        STANDARD,
        GATE,
        DIAGNOSIS,
        /** On a chip that lacks it, it is zero. */
        WHERE_PRESENT;

        public List<String> names() {
            return Arrays.stream(Metric.values())
                    .filter(metric -> metric.isIn(this))
                    .map(Metric::id)
                    .toList();
        }
    }

    private static final class Suffix {
        static final String ELAPSED = ".avg.pct_of_peak_sustained_elapsed";
        static final String ACTIVE = ".avg.pct_of_peak_sustained_active";
    }

    private static final class Declaration {
        final String id;
        final List<String> otherNames = new ArrayList<>();
        final Set<Use> uses = EnumSet.noneOf(Use.class);
        String unit = "";
        String words = "";
        String jmhLabel = "";
        double factor = 1;
        boolean summed;

        @Nullable
        Metric weight;

        Declaration(String id) {
            this.id = id;
            summed = id.endsWith(".sum");
        }

        Declaration also(String... names) {
            otherNames.addAll(List.of(names));
            return this;
        }

        Declaration in(Use... sets) {
            uses.addAll(List.of(sets));
            return this;
        }

        Declaration unit(String symbol) {
            unit = symbol;
            return this;
        }

        Declaration called(String text) {
            words = text;
            return this;
        }

        Declaration shown(String heading, String label) {
            jmhLabel = label;
            return called(heading);
        }

        Declaration times(double shownFactor) {
            factor = shownFactor;
            return this;
        }

        Declaration summed() {
            summed = true;
            return this;
        }

        Declaration weightedBy(Metric other) {
            weight = other;
            return this;
        }
    }

    private static final Map<String, Metric> BY_ID =
            Arrays.stream(values()).collect(Collectors.toMap(Metric::id, metric -> metric));

    @SuppressWarnings("ImmutableEnumChecker") // it is complete before the constant is made
    private final Declaration declared;

    Metric(Declaration declared) {
        this.declared = declared;
    }

    private static Declaration name(String id) {
        return new Declaration(id);
    }

    private static Declaration percent(String id) {
        return name(id).unit("%");
    }

    private static Declaration operation(String name) {
        String counter = "__sass_thread_inst_executed_op_" + name + "_pred_on.sum";
        return name("smsp" + counter).also("sm" + counter);
    }

    private static String peak(String name) {
        return "sm__sass_thread_inst_executed_op_" + name + "_pred_on.sum.peak_sustained";
    }

    private static Declaration stall(String reason) {
        return name("smsp__average_warps_issue_stalled_" + reason + "_per_issue_active.ratio");
    }

    public static Optional<Metric> named(String id) {
        return Optional.ofNullable(BY_ID.get(id));
    }

    /** Returns the constants from one to another, both included. */
    public static Set<Metric> between(Metric first, Metric last) {
        return Collections.unmodifiableSet(EnumSet.range(first, last));
    }

    /** Returns the five that tables and JMH show. */
    public static Set<Metric> shown() {
        return between(WARPS_ACTIVE, DRAM_BYTES);
    }

    /** Returns those that a baseline holds a kernel to. */
    public static Set<Metric> gated() {
        return between(INSTRUCTIONS, LOCAL_STORES);
    }

    /** Returns whether launches' values of a metric add up, whether it is declared here or not. */
    public static boolean addsUp(String id) {
        return named(id).map(metric -> metric.declared.summed).orElse(id.endsWith(".sum"));
    }

    /** Returns what a mean over launches is weighted by. */
    static Metric weightOf(String id) {
        return named(id).map(metric -> metric.declared.weight).orElse(DURATION);
    }

    public String id() {
        return declared.id;
    }

    public List<String> otherNames() {
        return Collections.unmodifiableList(declared.otherNames);
    }

    public boolean isIn(Use set) {
        return declared.uses.contains(set);
    }

    /** Returns what messages and tables call it. */
    public String words() {
        return declared.words;
    }

    public String jmhLabel() {
        return declared.jmhLabel;
    }

    /** Returns the unit of {@link #asShown}. */
    public String unit() {
        return declared.unit;
    }

    public double asShown(double value) {
        return declared.factor * value;
    }
}
