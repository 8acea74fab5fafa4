package io.warpgauge.internal.text;

import io.warpgauge.Measured;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** JsonFigures as JSON holds them, where an absent one is null. */
public final class JsonFigures {
    private JsonFigures() {}

    public static <T> @Nullable T orNull(Measured<T> figure) {
        return figure.isPresent() ? figure.get() : null;
    }

    public static @Nullable Long nanos(Measured<Duration> time) {
        return orNull(time.map(Duration::toNanos));
    }

    /** Rounds to four decimal places. */
    public static @Nullable Double rounded(Measured<Double> figure) {
        return orNull(figure.map(value ->
                new BigDecimal(value).setScale(4, RoundingMode.HALF_EVEN).doubleValue()));
    }
}
