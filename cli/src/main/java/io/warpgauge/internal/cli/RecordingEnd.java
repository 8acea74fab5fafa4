package io.warpgauge.internal.cli;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.agent.JvmSpool;
import io.warpgauge.internal.agent.RecordedProfiles;
import io.warpgauge.internal.agent.RecordingFolder;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.page.OutputFolder;
import io.warpgauge.internal.page.Recorder;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.internal.text.Printable;
import io.warpgauge.internal.text.Shell;
import io.warpgauge.internal.text.Units;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Makes profiles and a page of what {@code warpgauge record} has spooled, and says what came of it. */
record RecordingEnd(Path output, Recorder recorder, Optional<String> range, PrintWriter err) {
    static final String NO_INSTRUMENT = "lacks the module java.instrument. Add it with jlink --add-modules";

    /** Device work that fits a small heap all at once. Running out there would hide the recorded command's own exit status. */
    private static final long MOST_JOINED_EVENTS = 2_000_000;

    /** The status is the recorded command's. */
    void save(List<JvmSpool> spools, int status) throws IOException {
        OutputFolder folder = new OutputFolder(output);
        int count = 0;
        long events = 0;
        for (JvmSpool spool : spools) {
            Optional<RecordedProfiles.Saved> saved = new RecordingFolder(output).save(spool, range, each -> {
                GpuProfile profile = GpuProfile.fromData(each.data());
                folder.saveRecorded(WholeFiles.stem(each.file()), profile, "");
                err.println(TextReport.of(profile, 5));
            });
            if (saved.isPresent()) {
                count++;
                events += DeviceWork.count(saved.get().data());
            }
        }
        if (count == 0) {
            tellOfNothing(status);
            return;
        }
        recorder.removeEarlier();
        if (count == 1 || events <= MOST_JOINED_EVENTS) {
            folder.writePageWithJvmsJoined();
        } else {
            folder.writePage();
            say("With so much work, the report shows each JVM apart. For one axis, run: warpgauge report "
                    + Shell.quoted(output) + " -o all.html");
        }
        say(Units.count(count, "JVM", "JVMs") + " recorded. Profiles are in " + output.resolve(OutputFolder.PROFILES)
                + ". The report is " + folder.page().toAbsolutePath());
    }

    private void tellOfNothing(int status) throws IOException {
        if (status == 0) {
            say("No JVM did GPU work that was recorded.");
            recorder.setEarlierAside().ifPresent(aside -> say("The earlier recording is now in " + aside + "."));
        } else {
            say("No JVM did GPU work that was recorded, and the command failed with status " + status + ". " + output
                    + " is as it was.");
            if (status == 1) {
                say("If Java could not find the agent library \"instrument\", its runtime " + NO_INSTRUMENT + ".");
            }
        }
    }

    private void say(String text) {
        err.println("[warpgauge] " + Printable.of(text));
    }
}
