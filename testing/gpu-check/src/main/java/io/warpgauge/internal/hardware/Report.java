package io.warpgauge.internal.hardware;

import io.warpgauge.internal.text.Printable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What {@code report.json} holds. */
record Report(
        String date,
        boolean simulated,
        boolean heldInitialised,
        Host host,
        List<Outcome> checks,
        List<String> leftOutOfArchive) {
    private static final int SUMMARY_CHARACTERS = 110;

    boolean failed() {
        return checks.stream().anyMatch(check -> check.status().equals(Outcome.FAIL));
    }

    String table() {
        Map<String, String> environment = host.environment();
        StringBuilder text = new StringBuilder(String.format(
                Locale.ROOT,
                "%s, driver %s for CUDA %s, CUPTI API %s%n",
                host.device().name(),
                environment.get("driver"),
                environment.get("cudaDriver"),
                environment.get("cuptiApi")));
        if (simulated) {
            text.append("This is the simulator: no row says anything about a GPU.\n");
        }
        for (Outcome check : checks) {
            String summary = Printable.of(check.summary());
            text.append(String.format(
                    Locale.ROOT,
                    "%-15s %-14s %5.1f s  %s%n",
                    check.name(),
                    check.status(),
                    check.seconds(),
                    summary.length() > SUMMARY_CHARACTERS
                            ? summary.substring(0, SUMMARY_CHARACTERS) + "..."
                            : summary));
        }
        Map<String, Long> counts =
                checks.stream().collect(Collectors.groupingBy(Outcome::status, TreeMap::new, Collectors.counting()));
        return text
                + counts.entrySet().stream()
                        .map(count -> count.getKey() + ": " + count.getValue())
                        .collect(Collectors.joining(", "));
    }
}
