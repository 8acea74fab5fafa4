package io.warpgauge.hosts;

import io.warpgauge.simulator.Simulator;
import java.util.List;

/** One case's work. It has no text of its own, and the environment says what is wrong with it. */
final class Job {
    static final List<Job> BOTH = List.of(new Job(1), new Job(2));
    static final Job PLAIN = new Job(0);

    private final int number;
    private int runs;

    private Job(int number) {
        this.number = number;
    }

    private boolean is(String variable) {
        return String.valueOf(number).equals(System.getenv(variable));
    }

    boolean isLeftOut() {
        return System.getenv("JOB_ONLY") != null && !is("JOB_ONLY");
    }

    /** A JVM's first attempt is told from a rerun by counting. */
    boolean isWorse() {
        return is("JOB_SLOWER") || (is("JOB_SLOWER_ONCE") && runs++ == 0);
    }

    /** Five times the second case is still faster than the first, whose baseline would pass it. */
    void run() {
        Simulator.launch("k", (number == 1 ? 1_000_001L : 100_001L) * (isWorse() ? 5 : 1), 5);
    }

    int number() {
        return number;
    }

    static void checkResult() {
        if (System.getenv("JOB_BROKEN") != null) {
            throw new AssertionError("wrong result");
        }
    }
}
