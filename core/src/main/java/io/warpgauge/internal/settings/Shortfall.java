package io.warpgauge.internal.settings;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Something that could not be recorded or checked. This is the one place that decides whether that is a failure.
 *
 * @param failsBecause the circumstance that makes it one, if any does
 */
public record Shortfall(String reason, Optional<String> failsBecause) {
    public static Shortfall of(Settings settings, String reason) {
        return of(settings, false, reason);
    }

    /** A profile that was recorded under {@code required} stays so wherever it is checked. */
    public static Shortfall of(Settings settings, boolean wasRequired, String reason) {
        return new Shortfall(reason, Optional.empty())
                .orIf(wasRequired || areFailures(settings), isTrue(Setting.REQUIRED));
    }

    /** Returns what a profile keeps of these settings. */
    public static boolean areFailures(Settings settings) {
        return settings.is(Setting.REQUIRED);
    }

    /** Returns this shortfall as that of a check which was made, and can't tell. */
    public Shortfall ofUndecidedCheck(Settings settings) {
        return orIf(settings.is(Setting.FAIL_ON_INCONCLUSIVE), isTrue(Setting.FAIL_ON_INCONCLUSIVE));
    }

    /** Returns this shortfall as that of a missing baseline. In CI, a renamed test must not switch its own gate off. */
    public Shortfall ofMissingBaseline(Settings settings, BooleanSupplier othersHaveOne) {
        return orIf(
                settings.isInCi() && othersHaveOne.getAsBoolean(),
                "the variable CI is set, and other tests have baselines for this GPU");
    }

    /** Returns this shortfall, as a failure if a further circumstance makes it one. */
    public Shortfall orIf(boolean fails, String because) {
        return fails && failsBecause.isEmpty() ? new Shortfall(reason, Optional.of(because)) : this;
    }

    private static String isTrue(Setting<Boolean> setting) {
        return setting.key() + " is true";
    }

    public boolean fails() {
        return failsBecause.isPresent();
    }

    /** Returns the reason, after the circumstance that makes it fail. */
    public String message() {
        return failsBecause.map(because -> because + ", but " + reason).orElse(reason);
    }

    /** Returns a line that explains the failure of a check, if it is one. */
    public Optional<String> whyItFails() {
        return failsBecause.map(because -> "This fails because " + because + ".");
    }

    /** Gives the message to the one or the other. */
    public void tell(Consumer<String> failure, Consumer<String> otherwise) {
        (fails() ? failure : otherwise).accept(message());
    }

    public void throwIfItFails() {
        if (fails()) {
            throw new IllegalStateException(message());
        }
    }
}
