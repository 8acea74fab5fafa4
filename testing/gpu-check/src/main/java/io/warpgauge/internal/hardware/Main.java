package io.warpgauge.internal.hardware;

import io.warpgauge.internal.io.FileErrors;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the bundle's {@code run} starts. It exits with 1 if a check fails, and with 2 if none could be made. */
public final class Main {
    /** Leaves time to pack the evidence within eight minutes. */
    private static final Duration TOTAL_LIMIT = Duration.ofSeconds(465);

    private static final Duration SHORTEST_LIMIT = Duration.ofSeconds(2);
    private static final long ARCHIVE_BYTES = 15 << 20;
    private static final String REPORT = "report.json";
    private static final String ARCHIVE = "evidence.zip";

    private final long startNanos = System.nanoTime();

    private Main() {}

    /** The first argument is the bundle's folder, and the rest are the user's. */
    public static void main(String[] arguments) throws InterruptedException {
        int status = 2;
        try {
            status = new Main()
                    .run(
                            Path.of(arguments[0]).toAbsolutePath().normalize(),
                            List.of(arguments).subList(1, arguments.length));
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
        } catch (IOException e) {
            System.err.println("The check can't use its output folder: " + FileErrors.describe(e));
        }
        System.exit(status);
    }

    private int run(Path bundle, List<String> arguments) throws IOException, InterruptedException {
        if (arguments.equals(List.of("--list"))) {
            Arrays.stream(Check.values())
                    .forEach(check -> System.out.printf("%-15s %s%n", check.label(), check.description));
            return 0;
        }
        if (arguments.isEmpty() || arguments.get(0).startsWith("-")) {
            throw new IllegalArgumentException("Usage: ./run OUTDIR [NAME...], or ./run --list");
        }
        List<Check> checks = arguments.size() == 1
                ? List.of(Check.values())
                : arguments.stream().skip(1).distinct().map(Check::labelled).toList();
        Path output = Files.createDirectories(Path.of(arguments.get(0)).toAbsolutePath());
        setEarlierRunAside(output);
        Path work = Files.createTempDirectory(output, ".work");
        Report report;
        Launcher launcher = new Launcher(bundle, work);
        try (DriverHold hold = new DriverHold(bundle, launcher.evidence().resolve("hold.log"))) {
            report = check(checks, launcher, hold, output);
        } finally {
            delete(work);
        }
        if (!report.host().problem().isEmpty()) {
            System.err.println("Nothing can be checked: " + report.host().problem());
            return 2;
        }
        System.out.println("\nDetails are in " + output.resolve(REPORT) + " and " + ARCHIVE + ".\n\n" + report.table());
        return report.failed() ? 1 : 0;
    }

    private Report check(List<Check> checks, Launcher launcher, DriverHold hold, Path output)
            throws IOException, InterruptedException {
        Host host = launcher.probe();
        boolean usable = host.problem().isEmpty();
        boolean simulated = usable && host.simulated();
        String date = Instant.now().toString();
        List<Outcome> outcomes = new ArrayList<>();
        for (Check check : usable ? checks : List.<Check>of()) {
            System.out.println("Running " + check.label());
            Duration before = elapsed();
            Duration limit =
                    Collections.min(List.of(Duration.ofSeconds(check.limitSeconds), TOTAL_LIMIT.minus(before)));
            Findings findings = limit.compareTo(SHORTEST_LIMIT) < 0
                    ? Findings.failure("not run, as the eight minutes were spent. Run it by name.")
                    : launcher.run(check, host, limit);
            outcomes.add(Outcome.of(
                    check, findings, simulated, elapsed().minus(before).toMillis() / 1e3));
            // Whatever ends this run, the rows so far are kept.
            Json.write(
                    output.resolve(REPORT),
                    new Report(
                            date,
                            simulated,
                            hold.isHolding(),
                            host,
                            outcomes,
                            List.of("everything: the run did not finish")));
        }
        Report report = new Report(
                date,
                simulated,
                hold.isHolding(),
                host,
                outcomes,
                Evidence.pack(launcher.evidence(), output.resolve(ARCHIVE), ARCHIVE_BYTES));
        Json.write(output.resolve(REPORT), report);
        return report;
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }

    private static void setEarlierRunAside(Path output) throws IOException {
        Path aside = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> output.resolve("earlier-" + number))
                .filter(folder -> !Files.exists(folder))
                .findFirst()
                .orElseThrow();
        for (String name : List.of(REPORT, ARCHIVE)) {
            if (Files.exists(output.resolve(name))) {
                Files.move(output.resolve(name), Files.createDirectories(aside).resolve(name));
            }
        }
    }

    /** A leftover file must not cost the table. */
    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        }
    }
}
