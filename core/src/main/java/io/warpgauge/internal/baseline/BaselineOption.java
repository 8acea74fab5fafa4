package io.warpgauge.internal.baseline;

import io.warpgauge.internal.text.Units;
import java.util.Locale;

/**
 * Each option of a comparison. {@code @GpuBaseline}, {@code -prof gpu}, {@code warpgauge compare} and a check's note all take
 * theirs from this list. The names are released.
 */
public enum BaselineOption {
    MIN_EFFECT("minEffect", Unit.PERCENT, 5, "The least change in a GPU time that counts"),
    DRIFT("drift", Unit.PERCENT, 2, "How far times move between runs of the same code"),
    STRUCTURE_TOLERANCE("structureTolerance", Unit.PERCENT, 0, "How much more work and memory is allowed"),
    NEGLIGIBLE(
            "negligible",
            Unit.PERCENT,
            0.1,
            "The share of the total GPU time below which a kernel's slowdown is only listed"),
    ELAPSED(
            "elapsed",
            Unit.PERCENT,
            25,
            "The least rise in elapsed time that counts. Giving it holds a single run to it too"),
    ELAPSED_FLOOR(
            "elapsedFloor",
            Unit.MILLIS,
            0.05,
            "The rise in elapsed time that never counts. JMH's scores have none unless it is given"),
    IGNORE_ELAPSED("ignoreElapsed", Unit.FLAG, 0, "Only report elapsed time"),
    AUTOTUNED(
            "autotuned",
            Unit.FLAG,
            0,
            "Let kernels and counts come and go, and judge the totals and the kernels on both sides"),
    COUNTERS(
            "counters",
            Unit.FLAG,
            0,
            "Require each kernel's instructions, sectors and local-memory traffic, and leave the check open without them"),
    COUNT_TOLERANCE("countTolerance", Unit.PERCENT, 1, "The least rise in a kernel's hardware counts that fails"),
    IGNORE("ignore", Unit.REGEX, 0, "Leave out the kernels in whose name this is found");

    /** What an option's value is. */
    public enum Unit {
        PERCENT,
        MILLIS,
        FLAG,
        /** It may be given several times. */
        REGEX
    }

    private final String key;
    private final Unit unit;
    private final double usual;
    private final String meaning;

    BaselineOption(String key, Unit unit, double usual, String meaning) {
        this.key = key;
        this.unit = unit;
        this.usual = usual;
        this.meaning = meaning;
    }

    /** Returns its name for JMH and in files. */
    public String key() {
        return key;
    }

    /** Returns its name on the command line. */
    public String flag() {
        return "--" + key.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
    }

    /** Returns its name in the annotation. */
    public String attribute() {
        return switch (unit) {
            case PERCENT -> key + "Percent";
            case MILLIS -> key + "Millis";
            case FLAG -> key;
            case REGEX -> "ignoring";
        };
    }

    public Unit unit() {
        return unit;
    }

    public boolean isNumber() {
        return unit == Unit.PERCENT || unit == Unit.MILLIS;
    }

    /** Returns a number's default. */
    public double usual() {
        return usual;
    }

    public String help() {
        return meaning + (isNumber() ? " (default: " + Units.decimal(usual) + ")." : ".");
    }
}
