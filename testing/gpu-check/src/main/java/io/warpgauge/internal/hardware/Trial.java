package io.warpgauge.internal.hardware;

import io.warpgauge.GpuProfile;
import io.warpgauge.Measured;
import io.warpgauge.internal.figures.Caveats;
import io.warpgauge.internal.text.Units;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a running check knows and reports to. Its working folder is kept as evidence. */
public final class Trial {
    private final Path bundle;
    private final Host host;
    private final List<String> failed = new ArrayList<>();
    private final List<String> held = new ArrayList<>();
    private final List<String> observed = new ArrayList<>();
    private String skipped = "";

    Trial(Path bundle, Host host) {
        this.bundle = bundle;
        this.host = host;
    }

    public Path bundleFile(String name) {
        return bundle.resolve(name);
    }

    public Host host() {
        return host;
    }

    /** A part of a check. */
    public interface Part {
        void run() throws Exception;
    }

    /** Runs a part. If it throws, the check fails, but its other parts still run. */
    public void part(String name, Part part) {
        try {
            part.run();
        } catch (Exception | LinkageError | AssertionError e) {
            fail(name + " threw " + e, e);
        }
    }

    public void expect(boolean holds, String what) {
        (holds ? held : failed).add(what);
        // The log keeps what was found before a crash.
        System.out.println((holds ? "held: " : "FAILED: ") + what);
    }

    public void expectEqual(String what, Object actual, Object expected) {
        expect(
                String.valueOf(actual).equals(String.valueOf(expected)),
                what + ": " + actual + ", expected " + expected);
    }

    /** For a figure that Warpgauge may be unable to see. It must then say so, and not give a wrong one. */
    public void expectEqualIfPresent(String what, Measured<Long> figure, long expected) {
        if (figure.isPresent()) {
            expectEqual(what, figure, expected);
        } else {
            observe(what + ": " + figure);
        }
    }

    public void expectBetween(String what, double actual, double lowest, double highest) {
        expect(
                actual >= lowest && actual <= highest,
                what + ": " + Units.decimal(actual) + ", expected " + Units.decimal(lowest) + " to "
                        + Units.decimal(highest));
    }

    public void expectBetween(String what, Measured<Double> figure, double lowest, double highest) {
        if (figure.isPresent()) {
            expectBetween(what, figure.get(), lowest, highest);
        } else {
            expect(false, what + " is " + figure);
        }
    }

    /** For a figure that some cards lack, as a MIG instance lacks utilisation. */
    public void expectBetweenIfPresent(String what, Measured<Double> figure, double lowest, double highest) {
        if (figure.isPresent()) {
            expectBetween(what, figure.get(), lowest, highest);
        } else {
            observe(what + " is " + figure);
        }
    }

    /** Saves a profile as evidence, and expects it to be complete. */
    public GpuProfile keep(String name, GpuProfile profile) throws IOException {
        profile.write(Path.of("profiles", name.replace(' ', '-') + ".json"));
        // A card may reach its power cap under these loads, which is no fault of the recording.
        List<String> conditions = Caveats.conditions(profile.data());
        for (String warning : profile.warnings()) {
            if (conditions.contains(warning)) {
                observe(name + ": " + warning);
            } else {
                expect(false, name + ": " + warning);
            }
        }
        return profile;
    }

    public void observe(String what) {
        observed.add(what);
        System.out.println("observed: " + what);
    }

    public void skip(String why) {
        skipped = why;
    }

    public void fail(String what, Throwable cause) {
        expect(false, what);
        StringWriter trace = new StringWriter();
        cause.printStackTrace(new PrintWriter(trace));
        System.out.println(trace);
    }

    Findings findings() {
        return new Findings(failed, held, observed, skipped);
    }
}
