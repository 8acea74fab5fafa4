package io.warpgauge.internal.bench;

import io.warpgauge.GpuSession;
import io.warpgauge.GpuWork;
import io.warpgauge.Interleaved;
import io.warpgauge.assertj.GpuAssertions;
import io.warpgauge.simulator.Simulator;
import org.opentest4j.TestAbortedException;

/** An A/B check of short work against itself, in elapsed time, which must favour neither side and nearly always decide. */
public final class EqualWork {
    private static final int RUNS = 100;

    /** A fair coin stays within this of half the runs 999 times in 1,000. */
    private static final int MOST_LEAD = 16;

    private static final int FEWEST_DECIDED = 95;

    private EqualWork() {}

    public static void main(String[] arguments) {
        GpuWork<RuntimeException> work = () -> Simulator.launch("k", 34_000, 1);
        int firstSlower = 0;
        int passed = 0;
        int failed = 0;
        for (int run = 0; run < RUNS; run++) {
            try (GpuSession gpu = GpuSession.open()) {
                Interleaved both = gpu.interleave(work, work);
                firstSlower += both.elapsedSpeedup().get() < 1 ? 1 : 0;
                GpuAssertions.assertThat(both).inElapsedTime().firstIsNoSlower();
                passed++;
            } catch (TestAbortedException undecided) {
                System.out.println(undecided.getMessage());
            } catch (AssertionError slower) {
                failed++;
            }
        }
        Targets targets = new Targets();
        targets.report(
                Math.abs(firstSlower - RUNS / 2) <= MOST_LEAD,
                "The first was slower in " + firstSlower + " of " + RUNS + " runs. The target is within " + MOST_LEAD
                        + " of half.");
        targets.report(
                passed >= FEWEST_DECIDED && failed == 0,
                passed + " runs passed, and " + failed + " failed. The target is at least " + FEWEST_DECIDED
                        + ", and none.");
        targets.exit();
    }
}
