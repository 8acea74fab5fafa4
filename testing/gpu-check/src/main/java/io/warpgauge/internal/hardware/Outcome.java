package io.warpgauge.internal.hardware;

import java.util.List;

/** One row of the report. */
record Outcome(String name, String status, String summary, double seconds, String description, Findings findings) {
    static final String FAIL = "FAIL";

    static Outcome of(Check check, Findings findings, boolean simulated, double seconds) {
        String status;
        String summary;
        if (!findings.failed().isEmpty()) {
            status = FAIL;
            summary = first(findings.failed());
        } else if (simulated && check.truth == Check.Truth.HARDWARE) {
            status = "needs hardware";
            summary = check.description;
        } else if (!findings.skipped().isEmpty()) {
            status = "skipped";
            summary = findings.skipped();
        } else if (!findings.held().isEmpty()) {
            status = "pass";
            summary = check.description;
        } else if (!findings.observed().isEmpty()) {
            status = "observed";
            summary = first(findings.observed());
        } else {
            status = FAIL;
            summary = "the check compared nothing";
        }
        return new Outcome(
                check.label(), status, summary, Math.round(seconds * 10) / 10.0, check.description, findings);
    }

    private static String first(List<String> texts) {
        return (texts.size() > 1 ? "(1 of " + texts.size() + ") " : "")
                + texts.get(0).lines().findFirst().orElse("");
    }
}
