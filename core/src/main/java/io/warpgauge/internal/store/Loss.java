package io.warpgauge.internal.store;

import io.warpgauge.internal.text.Units;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A reason why events may be missing from a profile.
 *
 * @param records how many are known to be lost, or 0 if the number is unknown
 */
public record Loss(long records, String cause) {
    public static Loss unknown(String cause) {
        return new Loss(0, cause);
    }

    /** Adds up the losses that have the same cause. */
    public static List<Loss> merge(List<Loss> losses) {
        if (losses.size() < 2) {
            return List.copyOf(losses);
        }
        Map<String, Long> byCause = new LinkedHashMap<>();
        losses.forEach(loss -> byCause.merge(loss.cause(), loss.records(), Long::sum));
        return byCause.entrySet().stream()
                .map(loss -> new Loss(loss.getValue(), loss.getKey()))
                .toList();
    }

    public String describe() {
        return (records == 0 ? "records may be missing" : Units.count(records, "record was lost", "records were lost"))
                + ": " + cause;
    }
}
